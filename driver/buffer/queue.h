/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What the reader has yet to read, in order. A piece of a ring is queued by its
 * end position, so records are copied once, from the ring to the reader.
 * The stream serialises all calls.
 */
#ifndef OPROFILE_QUEUE_H
#define OPROFILE_QUEUE_H

#include "driver/buffer/preamble_parts.h"
#include "driver/buffer/ring.h"

void op_queue_preamble(struct op_preamble *preamble);
void op_queue_ring(struct op_ring *ring, unsigned long end);
void *op_queue_record(size_t size);
void op_queue_note(const char *key, const char *value);
void op_queue_end_of_file(void);

bool op_queue_empty(void);
bool op_queue_has_records(void);
size_t op_queue_footprint(void);
ssize_t op_queue_read(char __user *to, size_t count);
void op_queue_rewind(void);
void op_queue_clear(void);

#endif /* OPROFILE_QUEUE_H */
