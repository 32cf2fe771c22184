/* SPDX-License-Identifier: GPL-2.0 */
/* Adds up a recording's THROTTLE records, and says what they cost and what would avoid them. */
#ifndef OPROFILE_COMMON_THROTTLING_H
#define OPROFILE_COMMON_THROTTLING_H

#include <stdint.h>

#include "driver/uapi/abi.h"

#define OP_THROTTLING_TEXT_SIZE	384

/* A zeroed one is empty. */
struct op_throttling {
	uint64_t pause_us;	/* on all CPUs together */
	uint64_t by_perf;	/* how often the kernel's perf did the throttling */
	uint64_t count, needed;	/* the first event's count at the worst moment, and a safe one */
};

/* @count is that of the event which the record names. */
void op_throttling_add(struct op_throttling *sum, struct op_throttle_figures figures,
		       uint64_t count);
/* Returns one or more sentences, which it may have written into @text. */
const char *op_throttling_describe(const struct op_throttling *sum,
				   char text[OP_THROTTLING_TEXT_SIZE]);

#endif /* OPROFILE_COMMON_THROTTLING_H */
