cimport cython
from libc.stdint cimport int16_t, int64_t

from qwirkle_rules._kernel.features cimport Features

cdef int COLUMNS, LARGEST, ONE, UNITS, WEIGHT_BITS


@cython.final
cdef class Network:
    cdef int16_t[4160] weight
    cdef int[32] bias
    cdef int64_t[32] output

    @cython.locals(value=int64_t, unit=Py_ssize_t, total=int, column=Py_ssize_t)
    cdef int64_t value(self, Features features) noexcept
