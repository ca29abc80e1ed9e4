/* What the int8 linear layers share, and the normalisation that follows them. */

enum { BLOCK = 64 }; /* a row's bytes are stored this many at a time */

typedef struct {
    int64_t inputs, outputs, gelu;
    double longest;        /* without VNNI, the length to which half a block of inputs may be scaled */
    const float *gain, *offset, *scales, *bias;
    const int8_t *weights; /* [outputs / COLUMNS][inputs / 4][COLUMNS][4] */
    const void *starts;    /* the sums' first values, which cancel the inputs' zero point */
} Layer;

/* (x + |x| erf(|x| / sqrt 2)) / 2, with erf to 3e-7 by Abramowitz and Stegun's formula 7.1.28. */
static inline Floats gelu(Floats values) {
    static const float terms[] = {0.0002765672f, 0.0001520143f, 0.0092705272f, 0.0422820123f, 0.0705230784f, 1};
    const Floats size = (Floats)((Bits)values & INT32_MAX), scaled = size * (float)M_SQRT1_2;
    Floats power = (Floats){0} + 0.0000430638f;
    UNROLLED for (int term = 0; term < 6; term++) power = power * scaled + terms[term];
    UNROLLED for (int squaring = 0; squaring < 4; squaring++) power *= power;
    return (values + size - size / power) * 0.5f;
}

/* Some rows, for the outputs from `left` up to `right`. */
static void apply_to_group(const Layer *layer, const float *inputs, float *outputs, int count, int64_t left,
                           int64_t right);

/* Where there are fewer groups of rows than threads, as for one term, the threads share the outputs too. */
static void apply_by_groups(const Layer *layer, const float *inputs, float *outputs, int64_t count, int group) {
    const int64_t shares = MAX(omp_get_max_threads() / MAX(howmany(count, group), 1), 1);
    const int64_t width = roundup(howmany(layer->outputs, shares), BLOCK);
#pragma omp parallel for collapse(2) schedule(dynamic)
    for (int64_t first = 0; first < count; first += group)
        for (int64_t left = 0; left < layer->outputs; left += width)
            apply_to_group(layer, inputs + first * layer->inputs, outputs + first * layer->outputs,
                           MIN(group, count - first), left, MIN(left + width, layer->outputs));
}

static inline float sum_of_lanes(Floats values) {
    float total = 0;
    for (int lane = 0; lane < LANES; lane++) total += values[lane];
    return total;
}

/* Layer normalisation of values + residuals, written over the values. */
void add_and_normalise(Unaligned *values, const Unaligned *residuals, const Unaligned *weight, const Unaligned *bias,
                       int64_t count, int64_t width, double epsilon) {
    const int64_t vectors = width / LANES;
#pragma omp parallel for
    for (int64_t first = 0; first < count * vectors; first += vectors) {
        Unaligned *row = values + first;
        Floats sums = {0}, squares = {0};
        for (int64_t at = 0; at < vectors; at++) sums += row[at] += residuals[first + at];
        const float mean = sum_of_lanes(sums) / width;
        for (int64_t at = 0; at < vectors; at++) squares += (row[at] - mean) * (row[at] - mean);
        const float scale = 1 / sqrt(sum_of_lanes(squares) / width + epsilon);
        for (int64_t at = 0; at < vectors; at++) row[at] = (row[at] - mean) * scale * weight[at] + bias[at];
    }
}
