from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyObject_GenericSetAttr, PyTypeObject
from libc.stdint cimport uint8_t, uint64_t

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
    int lowest "qwirkle_lowest"(uint64_t kinds) noexcept nogil
    object PyType_GenericAlloc(PyTypeObject* of, Py_ssize_t items)

# Sums of bits in pairs, fours and bytes. Not every processor has an instruction for it.
cdef inline int popcount(uint64_t kinds) noexcept nogil:
    kinds -= kinds >> 1 & 0x5555555555555555ULL
    kinds = (kinds & 0x3333333333333333ULL) + (kinds >> 2 & 0x3333333333333333ULL)
    return <int>((kinds + (kinds >> 4) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56)

cdef inline uint64_t only(int kind) noexcept nogil:
    return <uint64_t>1 << kind

cdef inline bytes first_bytes(uint8_t* array, int size):
    return PyBytes_FromStringAndSize(<char*>array, size)

cdef inline bint needs_arrays() noexcept:
    return False

cdef inline object new_instance(object of):
    return PyType_GenericAlloc(<PyTypeObject*>of, 0)

cdef inline int set_field(object value, object name, object content) except -1:
    return PyObject_GenericSetAttr(value, name, content)

cdef inline int hear_signals() except -1:
    return PyErr_CheckSignals()
