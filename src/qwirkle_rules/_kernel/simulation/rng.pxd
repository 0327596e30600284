cdef uint64_t ALL_BITS, GAMMA, FIRST_MIX, SECOND_MIX


@cython.final
cdef class Rng:
    cdef uint64_t state

    @cython.locals(mixed=uint64_t)
    cdef uint64_t next(self) noexcept

    cpdef uint32_t below(self, uint32_t count) noexcept
