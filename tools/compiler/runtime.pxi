# What every compiled module starts with.
cimport cython
from typing import Optional

cdef extern from "<math.h>" nogil:
    const double pb_inf "((double)INFINITY)"
    double pb_sqrt "sqrt"(double x)
    double pb_fmod "fmod"(double x, double y)
    double pb_floor "floor"(double x)
    double pb_ceil "ceil"(double x)
    double pb_copysign "copysign"(double x, double y)
    bint pb_isfinite "!!isfinite"(double x)

cdef extern from * nogil:
    """
    #if defined(__GNUC__) && !defined(__wasm__)
    /* Without the asm, GCC drops a call of a function that only prefetches. */
    #define pb_prefetch(at) ({ __builtin_prefetch(at); __asm__ volatile(""); })
    #else
    #define pb_prefetch(at) ((void)0)
    #endif
    #define pb_prefetch_item(items, index) pb_prefetch(PyList_GET_ITEM(items, index))
    #define pb_divide(a, b) ((double)(a) / (double)(b))
    #define pb_large(top, middle, low) (((top) * 2097152LL + (middle)) * 2097152LL + (low))
    static inline long long pb_from_end(long long index, long long length) {
    #if defined(__GNUC__) && !defined(__wasm__)  /* A branch costs less than a conditional move. */
        if (__builtin_expect(index >= 0, 1)) return index;
        __asm__("" : "+r"(index));
    #endif
        return index < 0 ? index + length : index;
    }
    """
    void pb_prefetch(const void *at)
    void pb_prefetch_item(object items, long long index)
    double pb_divide(double a, double b)
    long long pb_large(long top, long middle, long low)
    long long pb_from_end(long long index, long long length)

cdef extern from *:
    """
    #if defined(__wasm__)
    #include "pyodide.h"
    #endif
    #if defined(_M_X64)
    __declspec(dllimport) int __stdcall IsProcessorFeaturePresent(unsigned long);
    #define has_avx2() IsProcessorFeaturePresent(40)
    #define has_avx512() IsProcessorFeaturePresent(41)
    #elif defined(__x86_64__)  /* zig cannot link __builtin_cpu_supports into a library. */
    #include <cpuid.h>
    #define has_avx2() pb_has_vectors(0x06, bit_AVX2)
    #define has_avx512() pb_has_vectors(0xE6, bit_AVX512F | bit_AVX512DQ | bit_AVX512VL)
    static inline int pb_has_vectors(unsigned registers, unsigned features) {
        unsigned a, b, c, d;
        if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) return 0;
        __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
        if ((a & registers) != registers) return 0;  /* The system does not save them. */
        return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & features) == features;
    }
    #else
    #define has_avx2() 0
    #define has_avx512() 0
    #endif
    static inline double pb_part_of(PyObject *pair, int index) {
        if (PyTuple_Check(pair) && PyTuple_GET_SIZE(pair) == 2) {
            PyObject *part = PyTuple_GET_ITEM(pair, index);
            return PyFloat_CheckExact(part) ? PyFloat_AS_DOUBLE(part) : PyFloat_AsDouble(part);
        }
        PyErr_SetString(PyExc_TypeError, "This needs a Vec.");
        return -1.0;
    }
    static inline PyObject *pb_new_pair(PyObject *kind, PyObject *x, PyObject *y) {
    #if PY_VERSION_HEX < 0x030E0000 && !defined(__wasm__)  /* Later tuples have a hash to set. */
        PyObject *pair = ((PyTypeObject *)kind)->tp_alloc((PyTypeObject *)kind, 2);
        if (pair) {
            PyTuple_SET_ITEM(pair, 0, Py_NewRef(x));
            PyTuple_SET_ITEM(pair, 1, Py_NewRef(y));
        }
    #else
        newfunc new_tuple = (newfunc)PyType_GetSlot(&PyTuple_Type, Py_tp_new);
        PyObject *args = Py_BuildValue("((OO))", x, y);
        PyObject *pair = args ? new_tuple((PyTypeObject *)kind, args, NULL) : NULL;
        Py_XDECREF(args);
    #endif
        return pair;
    }
    /* As zip does with its tuples, it refills a recent Vec that nothing else holds any more. */
    static PyObject *pb_new_vec(PyObject *kind, double x, double y) {
    #if PY_VERSION_HEX < 0x030E0000 && !defined(__wasm__) && !defined(Py_GIL_DISABLED)
        #define PB_REFILLS
        static PyObject *recent[8];
        static unsigned turn;
        PyObject **place = recent + turn++ % 8, *old = *place;
        if (old && Py_REFCNT(old) == 1 && Py_TYPE(old) == (PyTypeObject *)kind) {
            PyObject *old_x = PyTuple_GET_ITEM(old, 0), *old_y = PyTuple_GET_ITEM(old, 1);
            if (Py_REFCNT(old_x) == 1 && Py_REFCNT(old_y) == 1) {
                ((PyFloatObject *)old_x)->ob_fval = x;
                ((PyFloatObject *)old_y)->ob_fval = y;
                return Py_NewRef(old);
            }
        }
    #endif
        PyObject *new_x = PyFloat_FromDouble(x), *new_y = PyFloat_FromDouble(y);
        PyObject *pair = new_x && new_y ? pb_new_pair(kind, new_x, new_y) : NULL;
        Py_XDECREF(new_x);
        Py_XDECREF(new_y);
    #ifdef PB_REFILLS
        Py_XSETREF(*place, Py_XNewRef(pair));
    #endif
        return pair;
    }
    """
    double pb_part_of(object pair, int index) except? -1.0
    object pb_new_pair(object kind, object x, object y)
    object pb_new_vec(object kind, double x, double y)
    object pb_index "PyNumber_Index"(object number)
    object pb_object "Py_NewRef"(object thing)
    int PyObject_GenericSetAttr(object thing, object name, object value) except -1
    bint has_avx2()
    bint has_avx512()
    ctypedef bint pb_flag "_Bool"
    ctypedef double* pb_only_double "double* __restrict"
    ctypedef int* pb_only_int "int* __restrict"
    ctypedef unsigned int* pb_only_uint "unsigned int* __restrict"
    ctypedef unsigned char* pb_only_uchar "unsigned char* __restrict"

cdef extern from * nogil:
    """
    #if defined(_WIN32)
    __declspec(dllimport) int __stdcall SwitchToThread(void);
    #define pb_yield() SwitchToThread()
    #elif defined(__wasm__)  /* It has one thread. */
    #define pb_yield()
    #else
    #include <sched.h>
    #define pb_yield() sched_yield()
    #endif
    #if defined(_MSC_VER)
    #include <intrin.h>
    #define pb_compare_and_swap(at, old, new) \\
        (_InterlockedCompareExchange((volatile long *)(at), (long)(new), (long)(old)) == (old))
    #define pb_signal(at) _InterlockedOr((volatile long *)(at), 0)
    #else
    #define pb_compare_and_swap(at, old, new) __sync_bool_compare_and_swap(at, old, new)
    #define pb_signal(at) __atomic_load_n(at, __ATOMIC_ACQUIRE)
    #endif
    static inline void pb_wait_for(int *at, int least) {
        /* The wait is a few microseconds, unless the other thread has lost its core. */
        for (int tries = 0; pb_signal(at) < least; tries += tries < 20000)
            if (tries == 20000) { pb_yield(); }
    }
    """
    bint pb_compare_and_swap(int *at, int old, int new)
    void pb_wait_for(int *at, int least)

# No compiler finds these transposes by itself.
cdef extern from * nogil:
    """
    #if defined(__AVX2__)
    #include <immintrin.h>
    #endif
    #define pb_padded(count) 8
    #if defined(__GNUC__)
    #define pb_stack_doubles(count) (&(struct { _Alignas(64) double all[count]; }){{0}})->all
    #else
    #define pb_stack_doubles(count) (double[count]){0}
    #endif
    #if defined(__GNUC__) && defined(__AVX2__)
    /* Keeping sixteen addresses from one transpose to the next costs more than reading them. */
    #define pb_read_again(starts) __asm__ volatile("" : "+r"(starts))
    #else
    #define pb_read_again(starts)
    #endif
    #if defined(__AVX512F__)
    #define pb_two_rows(lane) _mm512_insertf64x4( \\
        _mm512_castpd256_pd512(_mm256_loadu_pd(rows + starts[lane])), \\
        _mm256_loadu_pd(rows + starts[lane + 2]), 1)
    #define pb_put_rows(lane, both) { __m512d two = both; \\
        _mm256_storeu_pd(rows + starts[lane], _mm512_castpd512_pd256(two)); \\
        _mm256_storeu_pd(rows + starts[lane + 2], _mm512_extractf64x4_pd(two, 1)); }
    #endif
    #if defined(__AVX2__)
    #define pb_two_halves(lane, part) _mm256_insertf128_pd( \\
        _mm256_castpd128_pd256(_mm_loadu_pd(rows + starts[lane] + part)), \\
        _mm_loadu_pd(rows + starts[lane + 2] + part), 1)
    #define pb_put_halves(lane, part, both) { __m256d two = both; \\
        _mm_storeu_pd(rows + starts[lane] + part, _mm256_castpd256_pd128(two)); \\
        _mm_storeu_pd(rows + starts[lane + 2] + part, _mm256_extractf128_pd(two, 1)); }
    #endif
    static KERNEL void pb_gather_rows(double *rows, int *starts, double *runs, int width, int count) {
        pb_read_again(starts);
    #if defined(__AVX512F__)
        __m512d a = pb_two_rows(0), b = pb_two_rows(1), c = pb_two_rows(4), d = pb_two_rows(5);
        __m512d even = _mm512_unpacklo_pd(a, b), more_even = _mm512_unpacklo_pd(c, d);
        __m512d odd = _mm512_unpackhi_pd(a, b), more_odd = _mm512_unpackhi_pd(c, d);
        _mm512_storeu_pd(runs, _mm512_shuffle_f64x2(even, more_even, 0x88));
        _mm512_storeu_pd(runs + 8, _mm512_shuffle_f64x2(odd, more_odd, 0x88));
        if (width == 2) return;
        _mm512_storeu_pd(runs + 16, _mm512_shuffle_f64x2(even, more_even, 0xDD));
        _mm512_storeu_pd(runs + 24, _mm512_shuffle_f64x2(odd, more_odd, 0xDD));
    #elif defined(__AVX2__)
        for (int lane = 0; lane < 8; lane += 4)
            for (int part = 0; part < width; part += 2) {
                __m256d even = pb_two_halves(lane, part), odd = pb_two_halves(lane + 1, part);
                _mm256_storeu_pd(runs + 8 * part + lane, _mm256_unpacklo_pd(even, odd));
                _mm256_storeu_pd(runs + 8 * part + lane + 8, _mm256_unpackhi_pd(even, odd));
            }
    #else
        for (int lane = 0; lane < 8; lane++)
            for (int part = 0; part < width; part++) runs[8 * part + lane] = rows[starts[lane] + part];
    #endif
    }
    static KERNEL void pb_scatter_rows(double *rows, int *starts, double *runs, int width, int count) {
        pb_read_again(starts);
    #if defined(__AVX512F__)
        __m512d x = _mm512_loadu_pd(runs), y = _mm512_loadu_pd(runs + 8);
        __m512d even = _mm512_unpacklo_pd(x, y), odd = _mm512_unpackhi_pd(x, y);
        if (width == 2) {
            pb_put_halves(0, 0, _mm512_castpd512_pd256(even))
            pb_put_halves(1, 0, _mm512_castpd512_pd256(odd))
            pb_put_halves(4, 0, _mm512_extractf64x4_pd(even, 1))
            pb_put_halves(5, 0, _mm512_extractf64x4_pd(odd, 1))
            return;
        }
        __m512d z = _mm512_loadu_pd(runs + 16), w = _mm512_loadu_pd(runs + 24);
        __m512d more_even = _mm512_unpacklo_pd(z, w), more_odd = _mm512_unpackhi_pd(z, w);
        __m512i low = _mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11);
        __m512i high = _mm512_setr_epi64(4, 5, 12, 13, 6, 7, 14, 15);
        pb_put_rows(0, _mm512_permutex2var_pd(even, low, more_even))
        pb_put_rows(1, _mm512_permutex2var_pd(odd, low, more_odd))
        pb_put_rows(4, _mm512_permutex2var_pd(even, high, more_even))
        pb_put_rows(5, _mm512_permutex2var_pd(odd, high, more_odd))
    #elif defined(__AVX2__)
        for (int lane = 0; lane < 8; lane += 4)
            for (int part = 0; part < width; part += 2) {
                __m256d x = _mm256_loadu_pd(runs + 8 * part + lane);
                __m256d y = _mm256_loadu_pd(runs + 8 * part + lane + 8);
                pb_put_halves(lane, part, _mm256_unpacklo_pd(x, y))
                pb_put_halves(lane + 1, part, _mm256_unpackhi_pd(x, y))
            }
    #else
        for (int lane = 0; lane < 8; lane++)
            for (int part = 0; part < width; part++) rows[starts[lane] + part] = runs[8 * part + lane];
    #endif
    }
    """
    double *pb_stack_doubles(int count)
    long long pb_padded(long long count)
    void pb_gather_rows(double *rows, int *starts, double *runs, int width, int count)
    void pb_scatter_rows(double *rows, int *starts, double *runs, int width, int count)

cdef pb_move(object function, str module):
    function.__module__ = module

@cython.boundscheck(True)
@cython.wraparound(True)
cdef inline object pb_item(object holder, long long index):
    return holder[index]

cdef extern from "<string.h>":
    """
    #define pb_distance(first, end) ((char *)(end) - (char *)(first))
    #define pb_bytes(start, size) PyBytes_FromStringAndSize((const char *)(start), size)
    """
    Py_ssize_t pb_distance(void *first, void *end)
    bytes pb_bytes(void *start, Py_ssize_t size)
    void *pb_copy "memcpy"(void *target, void *source, size_t size)

cdef inline char *pb_block(tuple row, Py_ssize_t objects, bytes numbers, Py_ssize_t size) except NULL:
    if len(row) != 1 + objects or len(numbers) != size:
        raise ValueError("This was packed from other fields or other records.")
    return numbers

# These two follow CPython's float_divmod.
cdef inline double pb_modulo(double a, double b) noexcept nogil:
    cdef double rest = pb_fmod(a, b)
    if rest == 0.0:
        return pb_copysign(0.0, b)
    return rest + b if (b < 0.0) != (rest < 0.0) else rest

cdef inline double pb_floor_divide(double a, double b) noexcept nogil:
    cdef double rest = pb_fmod(a, b)
    cdef double share = pb_divide(a - rest, b)
    if rest != 0.0 and (b < 0.0) != (rest < 0.0):
        share -= 1.0
    if share == 0.0:
        return pb_copysign(0.0, pb_divide(a, b))
    return pb_floor(share) + 1.0 if share - pb_floor(share) > 0.5 else pb_floor(share)

cdef inline long long pb_shift_right(long long number, long long count) except? -1 nogil:
    if count < 0:
        raise ValueError("negative shift count")
    return number >> (count if count < 63 else 63)

cdef inline long long pb_shift_left(long long number, long long count) except? -1 nogil:
    cdef long long shifted = <long long>(<unsigned long long>number << (count & 63))
    if pb_shift_right(shifted, count) != number or (count > 63 and number != 0):
        raise OverflowError("This shift does not fit in 64 bits.")
    return shifted

cdef inline long long pb_truncate(double number) except? -1:
    if -9e18 < number < 9e18:
        return <long long>number
    return int(pb_object(number))

# The checked build's forms, which raise where Python does.
cdef inline double pb_divisor(double number) except? -1.0:
    if number == 0.0:
        raise ZeroDivisionError("float division by zero")
    return number

cdef inline double pb_checked_divide(double a, double b) except? -1.0:
    return pb_divide(a, pb_divisor(b))

cdef inline double pb_checked_floor_divide(double a, double b) except? -1.0:
    return pb_floor_divide(a, pb_divisor(b))

cdef inline double pb_checked_modulo(double a, double b) except? -1.0:
    return pb_modulo(a, pb_divisor(b))

cdef inline double pb_checked_sqrt(double number) except? -1.0:
    if number < 0.0:
        raise ValueError("math domain error")
    return pb_sqrt(number)

cdef inline double pb_checked_fmod(double a, double b) except? -1.0:
    if a == a and b == b and (b == 0.0 or not pb_isfinite(a)):
        raise ValueError("math domain error")
    return pb_fmod(a, b)

cdef object pb_checked_stack_doubles(long long count):
    return memoryview(bytearray(8 * count)).cast("d")

cdef inline long long pb_checked_abs(long long number) except -1:
    return number if number >= 0 else 0 - number

cdef inline long long pb_not_negative(long long index) except -1:
    if index < 0:
        raise IndexError("This index is negative, and the fast build would not count from the end.")
    return index

cdef inline long long pb_within(long long number, long long low, long long high) except? -1:
    if not low <= number <= high:
        raise OverflowError("This number is too large for the place that it is put in.")
    return number

