@cython.final
cdef class Setup:
    cdef int finishing_bonus, line_length, stall_rounds
    cdef bint open_hands, rolls
    cdef int mat_width, mat_height, start_x, start_y, top_premium
    cdef dict premiums
    cdef uint64_t kinds
    cdef int[12] hand_size
    cdef int[16] points
    cdef int[36] face_count
    cdef uint8_t[1296] face
    cdef uint64_t[36] face_set

    @cython.locals(number=Py_ssize_t)
    cdef int add_faces(self, int kind, bytes shown) except -1
