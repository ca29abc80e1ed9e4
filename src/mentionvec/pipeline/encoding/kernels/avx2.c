/* The kernels for processors with AVX2 but no VNNI. */

#include <immintrin.h>

typedef __m256 Floats;
typedef __m256i Integers;
#define WIDE(intrinsic) _mm256_##intrinsic
#define LARGER _mm256_max_ps
enum { ROWS = 6 };
#include "vectors.h"

#include "attention.h"
#include "layer.h"
#include "pairs.h"
