cimport cython
from libc.stdint cimport uint64_t

from qwirkle_rules._kernel cimport bits, queries
from qwirkle_rules._kernel.finder cimport Finder
from qwirkle_rules._kernel.grid cimport Grid
from qwirkle_rules._kernel.tables cimport Setup

cdef int COLUMN, FIRST_SLOT, ROW
cdef int[2] STEP

@cython.locals(finder=Finder, grid=Grid, anchors=list, slot=int, found=dict, kinds=uint64_t)
cpdef dict open_cells(
    Setup setup, bytes layout, dict cells, object make, tuple tiles, dict tiles_by_set
)

@cython.locals(found=list)
cdef tuple tiles_in(uint64_t kinds, tuple tiles)

@cython.locals(
    finder=Finder, grid=Grid, all_cells=list, all_tiles=list, line_cells=list, line_tiles=list,
    axis=int, anchor=int, distance=int, cell=int,
)
cpdef tuple lines(Setup setup, bytes layout, dict cells, object make, tuple tiles)

@cython.locals(anchors=list, slot=int)
cdef list anchors_before_lines(Grid grid, int axis)
