/* Self-attention within short passages, in float32. A vector holds one query in each lane, so the softmax needs no
   sums across lanes. */

enum {
    HEAD = 64, /* the size of a head is this or half of it, as in operations.py */
    LANES = sizeof(Floats) / sizeof(float),
    KEYS = 8,          /* whose sums run side by side, to hide the latency of each */
    MIXED = 4,         /* queries whose contexts are summed at once */
    STRIP = LANES / 4, /* the most vectors of each of those contexts, which take half of the registers */
};

#define SPECIALISED static inline __attribute__((always_inline)) /* for each size of a head */

typedef struct {
    _Alignas(64) float query[HEAD], key[HEAD], value[HEAD], spacer[16]; /* the spacer spreads tokens over the cache */
} Token;

/* 2^x for x <= 0, as 2^n for the nearest integer times a Taylor series of the rest. */
static inline Floats power_of_two(Floats exponents) {
    const float rounder = 0x1.8p23f + 127; /* adding it leaves n + 127, a float's exponent, in the lowest bits */
    exponents = LARGER((Floats){0} - 64, exponents);
    const Floats nearest = exponents + rounder, rest = (exponents - (nearest - rounder)) * (float)M_LN2;
    float factorial = 720;
    Floats series = (Floats){0} + 1 / factorial;
    UNROLLED for (int order = 6; order > 0; order--) series = series * rest + 1 / (factorial /= order);
    return series * (Floats)((Bits)nearest << 23);
}

/* The share of attention that LANES queries pay to each key. Both arrays are padded past `length`.
   Any `bias` points to that of the first query for the first key, in a table by their distance. */
SPECIALISED void weigh(const Token *queries, const Token *tokens, int64_t length, const float *bias, Floats *shares,
                       const int head) {
    Floats across[HEAD], largest = (Floats){0} - INFINITY, total = {0};
    for (int at = 0; at < head; at++)
        UNROLLED for (int lane = 0; lane < LANES; lane++)
            ((float *)across)[at * LANES + lane] = queries[lane].query[at];
    for (int64_t first = 0; first < length; first += KEYS) {
        Floats sums[KEYS] = {0};
        for (int at = 0; at < head; at++)
            UNROLLED for (int key = 0; key < KEYS; key++) sums[key] += across[at] * tokens[first + key].key[at];
        UNROLLED for (int key = 0; key < KEYS; key++) shares[first + key] = sums[key];
    }
    if (bias)
        for (int64_t key = 0; key < length; key++) shares[key] += *(const Unaligned *)(bias - key) * sqrtf(head);
    const float scale = M_LOG2E / sqrt(head);
    for (int64_t key = 0; key < length; key++) largest = LARGER(largest, shares[key]);
    for (int64_t key = 0; key < length; key++) total += shares[key] = power_of_two((shares[key] - largest) * scale);
    for (int64_t key = 0; key < length; key++) shares[key] *= 1 / total;
}

/* The weighted sum of the values for each of `count` queries, written `width` apart. */
SPECIALISED void mix(const Floats *shares, int count, const Token *tokens, int64_t length, float *contexts,
                     int64_t width, const int head) {
    const int strip = MIN(STRIP, head / LANES);
    for (int at = 0; at < head; at += strip * LANES)
        for (int lane = 0; lane < count; lane += MIXED) {
            Floats sums[MIXED][STRIP] = {0};
            for (int64_t key = 0; key < length; key++)
                UNROLLED for (int row = 0; row < MIXED; row++)
                    UNROLLED for (int part = 0; part < strip; part++)
                        sums[row][part] += ((const Floats *)(tokens[key].value + at))[part] * shares[key][lane + row];
            UNROLLED for (int row = 0; row < MIXED; row++)
                UNROLLED for (int part = 0; part < strip; part++)
                    if (lane + row < count)
                        ((Unaligned *)(contexts + (lane + row) * width + at))[part] = sums[row][part];
        }
}

/* One passage, whose heads lie on the stack in turn. */
SPECIALISED void attend_within(const float *projected, int64_t length, int64_t width, const float *biases,
                               int64_t distances, float *contexts, const int head) {
    Token tokens[roundup(length, LANES)];
    Floats shares[roundup(length, LANES)];
    memset(tokens + length, 0, sizeof(tokens) - length * sizeof(Token));
    for (int64_t column = 0; column < width; column += head) {
        for (int64_t token = 0; token < length; token++) {
            const float *row = projected + token * 3 * width + column;
            UNROLLED for (int part = 0; part < 3; part++)
                UNROLLED for (int at = 0; at < head; at += LANES) {
                    const float *source = row + part * width + at;
                    *(Floats *)((float *)&tokens[token] + part * HEAD + at) = *(const Unaligned *)source;
                    _mm_prefetch(source + head, _MM_HINT_T1); /* for the next head */
                }
        }
        for (int64_t first = 0; first < length; first += LANES) {
            const float *bias = biases ? biases + column / head * distances + distances / 2 + first : NULL;
            weigh(tokens + first, tokens, length, bias, shares, head);
            mix(shares, MIN(LANES, length - first), tokens, length, contexts + first * width + column, width, head);
        }
    }
}

/* From [token][query, key or value][width] to [token][width]. Any `biases` are by head and by a query's distance from
   its key, with 0 in the middle of the `distances`. These must cover the longest passage, rounded up to LANES. */
void attend(const float *projected, const int32_t *boundaries, float *contexts, int64_t passages, int64_t width,
            int64_t head, const float *biases, int64_t distances) {
#pragma omp parallel for schedule(dynamic)
    for (int64_t passage = 0; passage < passages; passage++) {
        const int64_t start = boundaries[passage], length = boundaries[passage + 1] - start;
        const float *inputs = projected + start * 3 * width;
        if (head == HEAD)
            attend_within(inputs, length, width, biases, distances, contexts + start * width, HEAD);
        else
            attend_within(inputs, length, width, biases, distances, contexts + start * width, HEAD / 2);
    }
}
