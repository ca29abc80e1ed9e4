/* What all kernels share. Each instruction set first defines `Floats`, its vector, and `LARGER`, the maximum of two. */

#include <math.h>
#include <omp.h>
#include <stdint.h>
#include <string.h>
#include <sys/param.h>

#define UNROLLED _Pragma("GCC unroll 16")

typedef int32_t Bits __attribute__((vector_size(sizeof(Floats))));
typedef float Unaligned __attribute__((vector_size(sizeof(Floats)), aligned(4)));
