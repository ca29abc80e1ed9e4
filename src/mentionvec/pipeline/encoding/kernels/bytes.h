/* Int8 layers where the processor sums products of bytes in 32 bits. Each instruction set defines `multiply`. */

enum { COLUMNS = 32 };

typedef uint8_t TileBlock[ROWS][BLOCK];

static inline __m512 smoothed(const Layer *layer, const float *row, int64_t at) {
    return _mm512_fmadd_ps(_mm512_loadu_ps(row + at), _mm512_loadu_ps(layer->gain + at),
                           _mm512_loadu_ps(layer->offset + at));
}

/* The finest step at which a row fits into bytes. NaN if the row is not finite. */
static float step_of(const Layer *layer, const float *row) {
    __m512i largest = _mm512_setzero_si512(); /* as integers, so that NaN is the largest of all */
    for (int64_t at = 0; at < layer->inputs; at += 16)
        largest = _mm512_max_epi32(largest, (__m512i)_mm512_abs_ps(smoothed(layer, row, at)));
    const float size = ((__m512)_mm512_set1_epi32(_mm512_reduce_max_epi32(largest)))[0];
    return isfinite(size) ? fmaxf(size / 127, 1e-12f) : NAN;
}

/* Write a row into its place in a tile, as bytes with a zero point of 128. */
static void quantise(const Layer *layer, const float *row, float step, TileBlock *tile, int place) {
    for (int64_t at = 0; at < layer->inputs; at += 16) {
        __m128i bytes = _mm512_cvtepi32_epi8(_mm512_cvtps_epi32(smoothed(layer, row, at) * (1 / step)));
        _mm_store_si128((__m128i *)&tile[at / BLOCK][place][at % BLOCK], bytes ^ _mm_set1_epi8(-128));
    }
}

/* The products of a tile's rows with a panel's columns. Meanwhile, a tile's share of the next panel is fetched. */
static inline void multiply(const TileBlock *tile, int64_t blocks, const __m512i *weights, const __m512i *starts,
                            const char *soon, __m512i totals[ROWS][2]);

/* Up to TILES x ROWS rows, whose bytes stay in the cache while the weights stream past. */
static void apply_to_group(const Layer *layer, const float *inputs, float *outputs, int count, int64_t left,
                           int64_t right) {
    const int64_t blocks = layer->inputs / BLOCK, panel = COLUMNS * layer->inputs;
    _Alignas(64) TileBlock tiles[TILES][blocks];
    float steps[TILES * ROWS];
    for (int row = 0; row < count || row % ROWS; row++) { /* the last row fills up the last tile */
        const float *values = inputs + MIN(row, count - 1) * layer->inputs;
        steps[row] = step_of(layer, values);
        quantise(layer, values, steps[row], tiles[row / ROWS], row % ROWS);
    }
    for (int64_t column = left; column < right; column += COLUMNS) {
        const char *weights = (const char *)layer->weights + column * layer->inputs;
        const __m512i *starts = (const __m512i *)((const int32_t *)layer->starts + column);
        for (int first = 0; first < count; first += ROWS) {
            __m512i totals[ROWS][2];
            const char *soon = weights + panel + first / ROWS * panel / TILES;
            for (int row = first; row < first + ROWS && row < count; row++)
                for (int half = 0; half < 2; half++)
                    __builtin_prefetch(outputs + row * layer->outputs + column + 16 * half, 1);
            multiply(tiles[first / ROWS], blocks, (const __m512i *)weights, starts, soon, totals);
            for (int row = first; row < first + ROWS && row < count; row++)
                for (int half = 0; half < 2; half++) {
                    const int64_t at = column + 16 * half;
                    __m512 scales = _mm512_loadu_ps(layer->scales + at) * steps[row];
                    __m512 values = _mm512_fmadd_ps(_mm512_cvtepi32_ps(totals[row - first][half]), scales,
                                                    _mm512_loadu_ps(layer->bias + at));
                    _mm512_storeu_ps(outputs + row * layer->outputs + at, layer->gelu ? gelu(values) : values);
                }
        }
    }
}

void apply(const Layer *layer, const float *inputs, float *outputs, int64_t count) {
    apply_by_groups(layer, inputs, outputs, count, TILES * ROWS);
}
