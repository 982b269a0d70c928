/* Vectors of LANES halfwords, and the few operations on them that need an intrinsic. */
#ifndef FGI_GPU_VECTOR_LANES_H
#define FGI_GPU_VECTOR_LANES_H

#include <string.h>

#include "oracle/gpu/vector/constants.h"

typedef uint16_t lanes __attribute__((vector_size(2 * LANES)));
typedef int16_t signed_lanes __attribute__((vector_size(2 * LANES)));
typedef uint32_t lane_pairs __attribute__((vector_size(2 * LANES)));
typedef uint16_t eight_lanes __attribute__((vector_size(16)));

/* NATIVE(x86, neon, a, b) is one instruction on two vectors, by its name in either set. */
#if LANES == 16
#define NATIVE(x86, neon, a, b) ((lanes)_mm256_##x86((__m256i)(a), (__m256i)(b)))
#elif defined FGI_X86
#define NATIVE(x86, neon, a, b) ((lanes)_mm_##x86((__m128i)(a), (__m128i)(b)))
#else
#define NATIVE(x86, neon, a, b) ((lanes)(neon))
#endif

#define UNROLLED _Pragma("GCC unroll 16")

FGI_INLINE lanes splat(unsigned value)
{
    return (lanes){0} + (uint16_t)value;
}

FGI_INLINE lanes load(const void *from)
{
    lanes result;
    memcpy(&result, from, sizeof result);
    return result;
}

FGI_INLINE void store(void *to, lanes value)
{
    memcpy(to, &value, sizeof value);
}

#define CONSTANT(name) load(&fgi_constants.name)

FGI_INLINE lanes lane_numbers(void)
{
    static const uint16_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load(numbers);
}

/* All ones in the lanes that have bit 15. */
FGI_INLINE lanes where_negative(lanes a)
{
    return (lanes)((signed_lanes)a >> 15);
}

FGI_INLINE lanes choose(lanes mask, lanes if_set, lanes if_clear)
{
#if LANES == 16
    return (lanes)_mm256_blendv_epi8((__m256i)if_clear, (__m256i)if_set, (__m256i)mask);
#else
    return ((if_set ^ if_clear) & mask) ^ if_clear;
#endif
}

FGI_INLINE lanes min_unsigned(lanes a, lanes b)
{
    return NATIVE(min_epu16, vminq_u16(a, b), a, b);
}

FGI_INLINE lanes max_signed(lanes a, lanes b)
{
    return NATIVE(max_epi16, vmaxq_s16((int16x8_t)a, (int16x8_t)b), a, b);
}

FGI_INLINE lanes min_signed(lanes a, lanes b)
{
    return NATIVE(min_epi16, vminq_s16((int16x8_t)a, (int16x8_t)b), a, b);
}

FGI_INLINE lanes magnitude(lanes a)
{
    return NATIVE(sign_epi16, vabsq_s16((int16x8_t)a), a, a);
}

FGI_INLINE lanes add_to_limit(lanes a, lanes b)
{
    return NATIVE(adds_epu16, vqaddq_u16(a, b), a, b);
}

FGI_INLINE lanes subtract_to_zero(lanes a, lanes b)
{
    return NATIVE(subs_epu16, vqsubq_u16(a, b), a, b);
}

/* a * b >> 16 */
FGI_INLINE lanes multiply_high(lanes a, lanes b)
{
    return NATIVE(mulhi_epu16,
                  vuzp2q_u16((lanes)vmull_u16(vget_low_u16(a), vget_low_u16(b)), (lanes)vmull_high_u16(a, b)), a, b);
}

/* In each lane, the sum of the products of a's two bytes, which are below 128, and b's two signed bytes. */
FGI_INLINE lanes dot_bytes(lanes a, lanes b)
{
    return NATIVE(maddubs_epi16,
                  vpaddq_s16(vmull_s8(vget_low_s8((int8x16_t)a), vget_low_s8((int8x16_t)b)),
                             vmull_high_s8((int8x16_t)a, (int8x16_t)b)),
                  a, b);
}

/* The remaining operations work on each group of eight lanes by itself. */

/* Each byte of `indices` picks a byte of `table`, or 0 if its top bit is set. */
FGI_INLINE lanes pick_bytes(lanes table, lanes indices)
{
    return NATIVE(shuffle_epi8, vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)indices), table, indices);
}

/* a0 b0 a1 b1 a2 b2 a3 b3 */
FGI_INLINE lanes interleave_low(lanes a, lanes b)
{
    return NATIVE(unpacklo_epi16, vzip1q_u16(a, b), a, b);
}

FGI_INLINE lanes interleave_high(lanes a, lanes b)
{
    return NATIVE(unpackhi_epi16, vzip2q_u16(a, b), a, b);
}

/* The lanes of a and then of b, which are below 256, as bytes. */
FGI_INLINE lanes pack_bytes(lanes a, lanes b)
{
    return NATIVE(packus_epi16, vuzp1q_u8((uint8x16_t)a, (uint8x16_t)b), a, b);
}

enum { GROUPS = LANES / 8 };

FGI_INLINE lanes join_groups(const eight_lanes groups[GROUPS])
{
#if LANES == 16
    return (lanes)_mm256_set_m128i((__m128i)groups[1], (__m128i)groups[0]);
#else
    return groups[0];
#endif
}

FGI_INLINE eight_lanes group_of_lanes(lanes all, unsigned group)
{
#if LANES == 16
    return (eight_lanes)(group ? _mm256_extracti128_si256((__m256i)all, 1) : _mm256_castsi256_si128((__m256i)all));
#else
    (void)group;
    return all;
#endif
}

/* The same 16 bytes in every group. */
FGI_INLINE lanes load_repeated(const void *from)
{
    eight_lanes group;
    memcpy(&group, from, sizeof group);
    return join_groups((eight_lanes[]){group, group});
}

/* Makes the compiler keep an object in memory, where loading a part of it is cheaper than extracting one. */
#define KEEP_IN_MEMORY(object) __asm__ volatile("" : "+m"(object))

#endif
