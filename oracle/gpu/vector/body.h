/* The vector kernels. A file that includes this defines LANES, and KERNELS as the name of its table. */
#ifndef FGI_GPU_VECTOR_BODY_H
#define FGI_GPU_VECTOR_BODY_H

#include "oracle/gpu/vector/small_triangles.h"
#include "oracle/gpu/vector/spans.h"

static void fill_kernel(uint16_t *to, uint16_t color, size_t count)
{
    for (size_t i = 0; i < count; i += LANES)
        store(to + i, splat(color));
}

FGI_INLINE void copy_vector(uint16_t *to, const uint16_t *from, uint16_t set, uint16_t check)
{
    lanes pixels = load(from) | set;
    store(to, check ? choose(where_negative(load(to)), load(to), pixels) : pixels);
}

/* The last vector overlaps the one before it, which does no harm: storing a pixel twice equals storing it once. */
static void copy_kernel(uint16_t *to, const void *from, size_t count, uint16_t set, uint16_t check)
{
    if (count < LANES) {
        fgi_scalar_kernels.copy(to, from, count, set, check);
        return;
    }
    for (size_t i = 0; i < count - LANES; i += LANES)
        copy_vector(to + i, (const uint16_t *)from + i, set, check);
    copy_vector(to + count - LANES, (const uint16_t *)from + count - LANES, set, check);
}

FGI_INLINE lanes widen_channel(lanes pixels)
{
    return (pixels & CONSTANT(red)) * 33 >> 2; /* c << 3 | c >> 2 */
}

/* Four pixels are stored as 16 bytes, of which the next four overwrite the last 4; so two pixels must follow. */
static void rgb_kernel(uint8_t *rgb, const uint16_t *from, size_t count)
{
    static const uint8_t without_gaps[16] = {0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14};
    size_t done = 0;
    for (; done + LANES + 2 <= count; done += LANES) {
        lanes pixels = load(from + done);
        lanes red_green = widen_channel(pixels) | widen_channel(pixels >> 5) << 8, blue = widen_channel(pixels >> 10);
        const lanes packed[2] = {pick_bytes(interleave_low(red_green, blue), load_repeated(without_gaps)),
                                 pick_bytes(interleave_high(red_green, blue), load_repeated(without_gaps))};
        UNROLLED
        for (unsigned four = 0; four < LANES / 4; four++) {
            eight_lanes bytes = group_of_lanes(packed[four % 2], four / 2);
            memcpy(rgb + 3 * (done + 4 * four), &bytes, sizeof bytes);
        }
    }
    fgi_scalar_kernels.to_rgb(rgb + 3 * done, from + done, count - done);
}

const fgi_kernels KERNELS = {spans_kernel, &small_triangle_kernels, sprite_kernel, fill_kernel, copy_kernel,
                             rgb_kernel};

#endif
