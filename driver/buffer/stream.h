/* SPDX-License-Identifier: GPL-2.0 */
/* The perf.data stream that `buffer` reads. */
#ifndef OPROFILE_STREAM_H
#define OPROFILE_STREAM_H

#include <linux/poll.h>

#include "driver/buffer/channel.h"
#include "driver/buffer/preamble_parts.h"

/* Callers of this group hold the control mutex. */
bool op_stream_begun(void);
bool op_stream_has_unread_records(void);
size_t op_stream_backlog(void);
void op_stream_prepare(const struct op_ring_shape *shapes, bool new_stream);
void op_stream_abandon(void);
void op_stream_start(struct op_preamble *preamble, u64 first_id, bool new_stream);
void op_stream_suspend(void);
void op_stream_resume(struct op_preamble *preamble, bool running);
void op_stream_note(const char *key, const char *value);
void op_stream_end_of_file(void);
void op_stream_close(void);
void op_stream_destroy(void);

void op_stream_set_catch_up(void (*function)(void));
void op_stream_flush(void);
ssize_t op_stream_read(char __user *to, size_t count, bool nonblock);
__poll_t op_stream_poll(struct file *file, poll_table *table);

void op_stream_wake(void);

/* Publishes a record, and wakes the reader if due. Any context, on the ring's own CPU. */
static __always_inline void op_stream_commit(struct op_ring *ring, unsigned int length)
{
	if (unlikely(op_ring_commit(ring, length)))
		op_stream_wake();
}

#endif /* OPROFILE_STREAM_H */
