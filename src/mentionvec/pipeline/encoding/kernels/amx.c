/* The kernels for processors with AMX. Their results are those of vnni.c, to the bit. */

#include <immintrin.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef __m512 Floats;
#define LARGER _mm512_max_ps
enum {
    ROWS = 32, /* a tile of ROWS x COLUMNS sums takes four of the eight matrix registers */
    TILES = 4, /* of rows, which share one pass over the weights */
};
#include "vectors.h"

#include "attention.h"
#include "layer.h"
#include "bytes.h"

static const struct {
    uint8_t palette, reserved[15];
    uint16_t bytes[16];
    uint8_t rows[16];
} SHAPES = {.palette = 1, .bytes = {[0 ... 7] = BLOCK}, .rows = {[0 ... 7] = 16}};

/* Linux lets a process use the matrix registers only once it has asked. */
int request_registers(void) {
    enum { ARCH_REQ_XCOMP_PERM = 0x1023, XFEATURE_XTILEDATA = 18 };
    return syscall(SYS_arch_prctl, ARCH_REQ_XCOMP_PERM, XFEATURE_XTILEDATA) == 0;
}

static inline void multiply(const TileBlock *tile, int64_t blocks, const __m512i *weights, const __m512i *starts,
                            const char *soon, __m512i totals[ROWS][2]) {
    enum { STRIDE = sizeof *totals };
    __asm__ volatile("" ::: "memory"); /* GCC doesn't know that a matrix load reads memory */
    _tile_loadconfig(&SHAPES);
    _tile_loadd(0, starts, 0);
    _tile_loadd(1, starts + 1, 0);
    _tile_loadd(2, starts, 0);
    _tile_loadd(3, starts + 1, 0);
    for (int64_t block = 0; block < blocks; block++, weights += COLUMNS) {
        _tile_stream_loadd(4, tile[block][0], BLOCK);
        _tile_loadd(6, weights, STRIDE);
        _tile_dpbusd(0, 4, 6);
        _tile_loadd(7, weights + 1, STRIDE);
        _tile_dpbusd(1, 4, 7);
        _tile_stream_loadd(5, tile[block][16], BLOCK);
        _tile_dpbusd(2, 5, 6);
        _tile_dpbusd(3, 5, 7);
        UNROLLED for (int line = 0; line < COLUMNS / TILES; line++, soon += BLOCK) _mm_prefetch(soon, _MM_HINT_T1);
    }
    _tile_stored(0, &totals[0][0], STRIDE);
    _tile_stored(1, &totals[0][1], STRIDE);
    _tile_stored(2, &totals[16][0], STRIDE);
    _tile_stored(3, &totals[16][1], STRIDE);
    _tile_release();
    __asm__ volatile("" : : "r"(totals) : "memory");
}
