/* Halfwords repeated over the widest vector. gcc builds such a constant with three instructions on every call if it
 * can see the value; one that is defined elsewhere is a plain operand in memory. */
#ifndef FGI_GPU_VECTOR_CONSTANTS_H
#define FGI_GPU_VECTOR_CONSTANTS_H

#include "oracle/gpu/state.h"

#define REPEATED_CONSTANTS(X)                                                                                          \
    X(three, 3)                                                                                                        \
    X(low_nibble, 0x000f)                                                                                              \
    X(low_nibbles, 0x0f0f)                                                                                             \
    X(low_byte, 0x00ff)                                                                                                \
    X(high_byte, 0xff00)                                                                                               \
    X(top_bit, MASK_BIT)                                                                                               \
    X(one_half, 0x0080)                                                                                                \
    X(red, 0x001f)                                                                                                     \
    X(green, 0x03e0)                                                                                                   \
    X(blue, 0x7c00)                                                                                                    \
    X(red_times_16, 0x01f0)                                                                                            \
    X(without_low_bits, 0x7bde)                                                                                        \
    X(quarter_bits, 0x1ce7)                                                                                            \
    X(no_dither, BIASED_DITHER(0))                                                                                     \
    X(dither_place, 0x0303)                                                                                            \
    X(dither_strides, 0x0401)                                                                                          \
    X(last_row_byte, 2 * FG_VRAM_WIDTH - 1)                                                                            \
    X(raise_even_nibble, 0x1000)                                                                                       \
    X(even_less_odd, 0x1000 - 0x0100)

/* A saturating add of this and a saturating subtraction of BIASED_DITHER(0) clamp a channel to 0..251, whose top five
 * bits are those of 0..255. */
#define BIASED_DITHER(offset) (0xff04 + (offset))

#define DECLARE_CONSTANT(name, value) fgi_repeated name;
extern const struct fgi_constants {
    REPEATED_CONSTANTS(DECLARE_CONSTANT)
} fgi_constants __attribute__((visibility("hidden")));

#endif
