/* The kernels for processors with AVX-512 but no VNNI. */

#include <immintrin.h>

typedef __m512 Floats;
typedef __m512i Integers;
#define WIDE(intrinsic) _mm512_##intrinsic
#define LARGER _mm512_max_ps
enum { ROWS = 12 };
#include "vectors.h"

#include "attention.h"
#include "layer.h"
#include "pairs.h"
