#include "oracle/gpu/vector/constants.h"

#define FOUR_TIMES(value) value, value, value, value
#define DEFINE_CONSTANT(name, value) {{FOUR_TIMES(value), FOUR_TIMES(value), FOUR_TIMES(value), FOUR_TIMES(value)}},

const struct fgi_constants fgi_constants = {REPEATED_CONSTANTS(DEFINE_CONSTANT)};
