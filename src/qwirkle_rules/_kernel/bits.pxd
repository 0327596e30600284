from libc.stdint cimport uint64_t

cdef extern from *:
    """
    static CYTHON_INLINE int qwirkle_lowest(uint64_t kinds) {
    #if defined(__GNUC__) || defined(__clang__)
        return __builtin_ctzll(kinds);
    #else
        int kind = 0;
        while (!(kinds >> kind & 1)) kind++;
        return kind;
    #endif
    }
    """
    int lowest "qwirkle_lowest"(uint64_t kinds) noexcept
