/* The kernels for processors with AVX-512 VNNI. packing.py packs the weights. */

#include <immintrin.h>

typedef __m512 Floats;
#define LARGER _mm512_max_ps
enum {
    ROWS = 12, /* a tile of ROWS x COLUMNS sums takes 24 of the 32 registers */
    TILES = 8, /* of rows, which share one pass over the weights */
};
#include "vectors.h"

#include "attention.h"
#include "layer.h"
#include "bytes.h"

static inline void multiply(const TileBlock *tile, int64_t blocks, const __m512i *weights, const __m512i *starts,
                            const char *soon, __m512i totals[ROWS][2]) {
    __m512i sums[ROWS][2];
    UNROLLED for (int row = 0; row < ROWS; row++)
        UNROLLED for (int half = 0; half < 2; half++) sums[row][half] = _mm512_loadu_si512(starts + half);
    for (int64_t block = 0; block < blocks; block++)
        UNROLLED for (int at = 0; at < BLOCK; at += 4) {
            const __m512i columns[2] = {_mm512_loadu_si512(weights), _mm512_loadu_si512(weights + 1)};
            _mm_prefetch(soon, _MM_HINT_T1);
            weights += 2, soon += 4 * COLUMNS / TILES;
            UNROLLED for (int row = 0; row < ROWS; row++) {
                const __m512i four = _mm512_broadcastd_epi32(_mm_loadu_si32(&tile[block][row][at]));
                UNROLLED for (int half = 0; half < 2; half++) /* with the intrinsic, GCC copies each sum twice */
                    __asm__("vpdpbusd %2, %1, %0" : "+v"(sums[row][half]) : "v"(four), "v"(columns[half]));
            }
        }
    UNROLLED for (int row = 0; row < ROWS; row++)
        UNROLLED for (int half = 0; half < 2; half++) totals[row][half] = sums[row][half];
}
