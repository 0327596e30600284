cdef int WEIGHT_BITS


@cython.final
cdef class Network:
    cdef short[4160] weight
    cdef int[32] bias
    cdef int64_t[32] output

    @cython.locals(
        totals=cython.p_int, weight=cython.p_short, unit=Py_ssize_t, column=Py_ssize_t,
        feature=short, first=Py_ssize_t, value=int64_t,
    )
    cdef int64_t value(self, Features features) noexcept nogil
