/* Products without VNNI, from pairs of bytes summed in 16 bits. packing.py packs the weights, and says why sums fit.
   Each instruction set first defines ROWS, its vector `Integers`, and `WIDE`, which names its intrinsics. */

enum {
    COLUMNS = 2 * LANES, /* a tile of ROWS x COLUMNS sums takes three quarters of the registers */
    TILES = 8,           /* of rows, which share one pass over the weights */
};

typedef Integers Packed __attribute__((aligned(4)));
typedef uint8_t TileBlock[ROWS][BLOCK];

static inline __m256 smoothed(const Layer *layer, const float *row, int64_t at) {
    return _mm256_fmadd_ps(_mm256_loadu_ps(row + at), _mm256_loadu_ps(layer->gain + at),
                           _mm256_loadu_ps(layer->offset + at));
}

/* The finest step at which a row's integers keep within both bounds. NaN if the row is not finite. */
static float step_of(const Layer *layer, const float *row) {
    __m256 largest = _mm256_setzero_ps(), longest = largest, total = largest;
    for (int64_t block = 0; block < layer->inputs; block += BLOCK) {
        __m256 sums = _mm256_setzero_ps();
        UNROLLED for (int at = 0; at < BLOCK; at += 8) {
            __m256 values = smoothed(layer, row, block + at), squares = values * values;
            largest = _mm256_max_ps(largest, squares);
            sums += squares;
        }
        sums += _mm256_permute2f128_ps(sums, sums, 1);
        longest = _mm256_max_ps(longest, _mm256_hadd_ps(sums, sums));
        total += sums;
    }
    float step = 1e-12f;
    for (int lane = 0; lane < 8; lane++) {
        if (!isfinite(total[lane])) return NAN;
        step = fmaxf(step, fmaxf(sqrtf(largest[lane]) / 127, sqrtf(longest[lane]) / (float)layer->longest));
    }
    return step;
}

/* Write a row into its place in a tile, as bytes with a zero point of 128. */
static void quantise(const Layer *layer, const float *row, float step, TileBlock *tile, int place) {
    const __m256i unshuffle = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    for (int64_t at = 0; at < layer->inputs; at += 32) {
        __m256i wide[4];
        UNROLLED for (int part = 0; part < 4; part++)
            wide[part] = _mm256_cvtps_epi32(smoothed(layer, row, at + 8 * part) * (1 / step));
        __m256i bytes = _mm256_packs_epi16(_mm256_packs_epi32(wide[0], wide[1]), _mm256_packs_epi32(wide[2], wide[3]));
        bytes = _mm256_permutevar8x32_epi32(bytes, unshuffle) ^ _mm256_set1_epi8(-128);
        _mm256_store_si256((__m256i *)&tile[at / BLOCK][place][at % BLOCK], bytes);
    }
}

/* Add to `totals` one block's products of a tile's rows with a panel's columns. */
static inline void add_block(const TileBlock rows, const Packed *weights, const Packed *starts, const char *soon,
                             Integers totals[ROWS][2]) {
    Integers sums[ROWS][2];
    UNROLLED for (int row = 0; row < ROWS; row++)
        UNROLLED for (int half = 0; half < 2; half++) sums[row][half] = starts[half];
    UNROLLED for (int line = 0; line < BLOCK * COLUMNS / TILES; line += 64) _mm_prefetch(soon + line, _MM_HINT_T1);
    UNROLLED for (int at = 0; at < BLOCK; at += 4, weights += 2) {
        const Integers columns[2] = {weights[0], weights[1]};
        UNROLLED for (int row = 0; row < ROWS; row++) {
            const Integers four = WIDE(broadcastd_epi32)(_mm_loadu_si32(&rows[row][at]));
            UNROLLED for (int half = 0; half < 2; half++) {
                sums[row][half] = WIDE(add_epi16)(sums[row][half], WIDE(maddubs_epi16)(four, columns[half]));
                __asm__ volatile("" : "+v"(sums[row][half])); /* reordered, the additions would run out of registers */
            }
        }
    }
    UNROLLED for (int row = 0; row < ROWS; row++)
        UNROLLED for (int half = 0; half < 2; half++)
            totals[row][half] =
                WIDE(add_epi32)(totals[row][half], WIDE(madd_epi16)(sums[row][half], WIDE(set1_epi16)(1)));
}

/* Up to TILES x ROWS rows, whose bytes stay in the cache while the weights stream past. */
static void apply_to_group(const Layer *layer, const float *inputs, float *outputs, int count, int64_t left,
                           int64_t right) {
    const int64_t blocks = layer->inputs / BLOCK;
    _Alignas(64) TileBlock tiles[TILES][blocks];
    float steps[TILES * ROWS];
    for (int row = 0; row < count || row % ROWS; row++) { /* the last row fills up the last tile */
        const float *values = inputs + MIN(row, count - 1) * layer->inputs;
        steps[row] = step_of(layer, values);
        quantise(layer, values, steps[row], tiles[row / ROWS], row % ROWS);
    }
    for (int64_t column = left; column < right; column += COLUMNS) {
        const Packed *weights = (const Packed *)(layer->weights + column * layer->inputs);
        const Packed *starts = (const Packed *)((const int16_t *)layer->starts + column * blocks * 2);
        for (int first = 0; first < count; first += ROWS) {
            Integers totals[ROWS][2] = {0};
            const char *soon = (const char *)weights + COLUMNS * layer->inputs * (TILES + first / ROWS) / TILES;
            for (int row = first; row < first + ROWS && row < count; row++)
                for (int at = 0; at < COLUMNS; at += 16)
                    __builtin_prefetch(outputs + row * layer->outputs + column + at, 1);
            for (int64_t block = 0; block < blocks; block++, soon += BLOCK * COLUMNS / TILES)
                add_block(tiles[first / ROWS][block], weights + block * BLOCK / 2, starts + block * 2, soon, totals);
            for (int row = first; row < first + ROWS && row < count; row++)
                for (int half = 0; half < 2; half++) {
                    const int64_t at = column + LANES * half;
                    const Floats scales = WIDE(loadu_ps)(layer->scales + at) * steps[row];
                    const Floats values = WIDE(fmadd_ps)(WIDE(cvtepi32_ps)(totals[row - first][half]), scales,
                                                         WIDE(loadu_ps)(layer->bias + at));
                    WIDE(storeu_ps)(outputs + row * layer->outputs + at, layer->gelu ? gelu(values) : values);
                }
        }
    }
}

void apply(const Layer *layer, const float *inputs, float *outputs, int64_t count) {
    apply_by_groups(layer, inputs, outputs, count, TILES * ROWS);
}
