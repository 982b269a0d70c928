/* Runs an InputReader on a thread of its own, a few blocks ahead of whoever reads from it. */
#ifndef HARNESS_BASE_READ_AHEAD_H
#define HARNESS_BASE_READ_AHEAD_H

#include "harness/base/input.h"

typedef struct ReadAhead ReadAhead;

/* From now on only that thread may use `source`, and `reader` must not wait for long. NULL if no thread can be made.
 * What is lent is aligned for words as if the next byte were at `position` in an aligned buffer. */
ReadAhead *read_ahead_start(InputReader reader, void *source, size_t position);
void read_ahead_stop(ReadAhead *ahead);

/* Spares a copy: `rest` and then the next bytes, if any, `size` in all. Until the next call of either function they
 * and one more byte are the caller's to change. NULL if the next bytes must be read instead. */
uint8_t *read_ahead_lend(ReadAhead *ahead, Bytes rest, size_t *size);

/* An InputReader for a ReadAhead. It gives the same bytes, and then the same end or error. */
ssize_t read_ahead_read(void *source, uint8_t *buffer, size_t size, GError **error);

#endif
