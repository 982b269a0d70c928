/* Vectors whose lanes lie here and there in memory. */
#ifndef FGI_GPU_VECTOR_SCATTERED_H
#define FGI_GPU_VECTOR_SCATTERED_H

#include "oracle/gpu/vector/lanes.h"

/* The halfword at each address, which two more bytes must follow. These are plain loads, since a gather instruction
 * is no faster on some processors and far slower on others. */
FGI_INLINE lanes load_halfwords(const uint8_t *const from[LANES])
{
#if LANES == 16
    /* A load that fills the vector and a blend spare the one unit that can insert. */
    __m256i halves[2];
    UNROLLED
    for (unsigned odd = 0; odd < 2; odd++) {
        __m256i words[8];
        UNROLLED
        for (unsigned i = 0; i < 8; i++) {
            int32_t word;
            memcpy(&word, from[2 * i + odd], sizeof word);
            words[i] = _mm256_set1_epi32(word);
        }
        halves[odd] = _mm256_blend_epi32(_mm256_blend_epi32(_mm256_blend_epi32(words[0], words[1], 0x02),
                                                            _mm256_blend_epi32(words[2], words[3], 0x08), 0x0c),
                                         _mm256_blend_epi32(_mm256_blend_epi32(words[4], words[5], 0x20),
                                                            _mm256_blend_epi32(words[6], words[7], 0x80), 0xc0),
                                         0xf0);
    }
    return (lanes)_mm256_blend_epi16(halves[0], _mm256_slli_epi32(halves[1], 16), 0xaa);
#else
    uint16_t h[LANES];
    UNROLLED
    for (unsigned i = 0; i < LANES; i++)
        memcpy(&h[i], from[i], sizeof *h);
    return (lanes){h[0], h[1], h[2], h[3], h[4], h[5], h[6], h[7]};
#endif
}

typedef uint64_t lane_fours __attribute__((vector_size(2 * LANES)));

/* Four halfwords from each address. */
FGI_INLINE lanes load_fours(uint16_t *const from[LANES / 4])
{
    lane_fours fours[LANES / 4];
    UNROLLED
    for (unsigned i = 0; i < LANES / 4; i++) {
        uint64_t four;
        memcpy(&four, from[i], sizeof four);
        fours[i] = (lane_fours){0} + four;
    }
#if LANES == 16
    return (lanes)_mm256_blend_epi32(_mm256_blend_epi32((__m256i)fours[0], (__m256i)fours[1], 0x0c),
                                     _mm256_blend_epi32((__m256i)fours[2], (__m256i)fours[3], 0xc0), 0xf0);
#else
    return (lanes)(lane_fours){fours[0][0], fours[1][0]};
#endif
}

FGI_INLINE void store_fours(uint16_t *const to[LANES / 4], lanes value)
{
    UNROLLED
    for (unsigned i = 0; i < GROUPS; i++) {
        eight_lanes group = group_of_lanes(value, i);
        memcpy(to[2 * i], &group, sizeof(uint64_t));
#ifdef FGI_X86
        _mm_storeh_pi((void *)to[2 * i + 1], (__m128)group); /* Compilers would spend a shuffle. */
#else
        vst1_u16(to[2 * i + 1], vget_high_u16(group));
#endif
    }
}

#endif
