/* SPDX-License-Identifier: GPL-2.0 */
/* The perf.data stream that `buffer` reads. */
#ifndef OPROFILE_STREAM_H
#define OPROFILE_STREAM_H

#include <linux/poll.h>

#include "driver/buffer/blob.h"
#include "driver/buffer/channel.h"

/* What a reader needs before samples make sense, in the order that it comes. */
enum op_preamble_part {
	OP_PREAMBLE_HEADER,
	OP_PREAMBLE_EVENTS,
	OP_PREAMBLE_PROCESSES,
	OP_NR_PREAMBLE_PARTS
};

struct op_preamble {
	struct op_blob parts[OP_NR_PREAMBLE_PARTS];	/* empty ones are left out */
};

/* The session serialises these. */
bool op_stream_begun(void);
bool op_stream_has_unread_records(void);
size_t op_stream_backlog(void);
void op_stream_prepare(const struct op_ring_shape *shapes, bool anew);
void op_stream_abandon(void);
void op_stream_start(struct op_preamble *preamble, u64 first_id, bool anew);
void op_stream_cut(void);
void op_stream_add(struct op_preamble *preamble, bool running);
void op_stream_note(const char *key, const char *value);
void op_stream_end_of_file(void);
void op_stream_close(void);
void op_stream_destroy(void);

void op_stream_flush(void);
ssize_t op_stream_read(char __user *to, size_t count, bool nonblock);
__poll_t op_stream_poll(struct file *file, poll_table *table);

void op_stream_wake(void);

/* Any context, NMI too, on the ring's own CPU. */
static __always_inline void op_stream_commit(struct op_ring *ring, unsigned int length)
{
	if (unlikely(op_ring_commit(ring, length)))
		op_stream_wake();
}

#endif /* OPROFILE_STREAM_H */
