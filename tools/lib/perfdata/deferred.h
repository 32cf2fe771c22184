/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Lets a large record wait for its turn without its body. One round of copied stacks can
 * take tens of MiB. So once the queue has grown, it gets only the body's place in the file,
 * and the body is read again when the record leaves.
 */
#ifndef OPROFILE_LIB_PERFDATA_DEFERRED_H
#define OPROFILE_LIB_PERFDATA_DEFERRED_H

#include "tools/lib/perfdata/data_file.h"

/* Below these sizes, a copy costs less than a system call. */
#define OP_DEFERRED_MIN_BODY	1024
#define OP_DEFERRED_MIN_QUEUE	(2UL << 20)

/* What the queue holds in place of the body. */
struct op_body_place {
	struct op_data_file *file;
	size_t size;
};

/* The record that was fetched last. A zeroed one is empty; free(buffer) releases it. */
struct op_deferred {
	struct op_raw_record raw;
	uint8_t *buffer;
};

static inline bool op_should_defer(const struct op_data_file *file, const struct op_raw_record *raw,
				   size_t queued_bytes)
{
	return raw->body.left >= OP_DEFERRED_MIN_BODY && queued_bytes >= OP_DEFERRED_MIN_QUEUE &&
	       raw->is_stored && file->window.size;
}

/* Fills in @place, and makes that the body of @raw. */
void op_defer(struct op_raw_record *raw, struct op_data_file *file, struct op_body_place *place);
/* Returns @raw with its body, valid until the next call; or NULL, with the file's error set. */
const struct op_raw_record *op_fetch_deferred(struct op_deferred *deferred,
					      const struct op_raw_record *raw);

#endif /* OPROFILE_LIB_PERFDATA_DEFERRED_H */
