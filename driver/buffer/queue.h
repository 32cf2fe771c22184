/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The queue of everything that the reader has yet to read, in order. Records in a ring
 * are not copied into it: the queue notes the ring and an end position, and read() copies
 * straight from the ring. Callers hold the stream's mutex.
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
