@cython.locals(generator=MoveGenerator, grid=Grid, anchors=list, slot=int, found=dict, kinds=uint64_t)
cpdef dict find_open_cells(
    Setup setup, bytes layout, dict cells, object make, tuple tiles, dict tiles_by_set
)

@cython.locals(found=list)
cdef tuple tiles_in(uint64_t kinds, tuple tiles)

@cython.locals(
    generator=MoveGenerator, grid=Grid, all_cells=list, all_tiles=list, line_cells=list, line_tiles=list,
    axis=int, anchor=int, distance=int, cell=int,
)
cpdef tuple find_lines(Setup setup, bytes layout, dict cells, object make, tuple tiles)

@cython.locals(anchors=list, slot=int)
cdef list anchors_before_lines(Grid grid, int axis)
