cimport cython

from qwirkle_rules._kernel cimport bits

@cython.locals(values=list)
cpdef list instances(object of, str name, list contents)

@cython.locals(index=Py_ssize_t)
cpdef int fill(list values, str name, list contents) except -1
