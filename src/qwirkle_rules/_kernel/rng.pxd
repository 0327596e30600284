cdef uint64_t ALL_BITS, GAMMA, FIRST_MIX, SECOND_MIX

cdef uint64_t scramble(uint64_t number) noexcept nogil


@cython.final
cdef class Rng:
    cdef uint64_t state

    cpdef uint64_t next(self) noexcept nogil

    cpdef uint32_t below(self, uint32_t count) noexcept nogil
