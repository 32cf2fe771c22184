/* SPDX-License-Identifier: GPL-2.0 */
/* The preamble: the records that a reader needs before it can make sense of samples. */
#ifndef OPROFILE_PREAMBLE_PARTS_H
#define OPROFILE_PREAMBLE_PARTS_H

#include "driver/buffer/blob.h"

/* The parts, in the order in which the reader gets them. */
enum op_preamble_part {
	OP_PREAMBLE_HEADER,
	OP_PREAMBLE_EVENTS,
	OP_PREAMBLE_PROCESSES,
	OP_NR_PREAMBLE_PARTS
};

struct op_preamble {
	struct op_blob parts[OP_NR_PREAMBLE_PARTS];	/* empty ones are left out */
};

#endif /* OPROFILE_PREAMBLE_PARTS_H */
