/* SPDX-License-Identifier: GPL-2.0 */
/* One run, from a start to its stop: the settings as checked and taken. */
#ifndef OPROFILE_RUN_H
#define OPROFILE_RUN_H

#include "driver/buffer/channel.h"
#include "driver/uapi/event_table.h"

struct op_backend;
struct op_run;

/* The choices in the file `backend`. */
enum op_choice {
	OP_AUTO,
	OP_NATIVE,
	OP_PERF,
	OP_POLL,
	OP_TIMER,
	OP_NR_CHOICES
};

extern const char *const op_choice_names[OP_NR_CHOICES];

#define OP_ANY_MODE	(PERF_RECORD_MISC_KERNEL | PERF_RECORD_MISC_USER)

struct op_event {
	/* What the interrupt reads. */
	u64 id;
	u32 period;
	u16 max_size;		/* of a sample */
	u8 unwanted_modes;	/* PERF_RECORD_MISC_KERNEL and _USER */
	u8 index;		/* in the run */
	const struct op_run *run;

	u8 counter;		/* the back end's to assign */
	u8 slot;
	u8 unit_mask;
	u16 code;
	u32 extra;
	enum op_event_kind kind;
	bool is_time;		/* nanoseconds, whatever was asked for */
	char name[OP_EVENT_NAME_SIZE];
};

enum op_remark {
	OP_REASON = 1,		/* for `status` alone */
	OP_SUBSTITUTION,
	OP_WARNING,
};

#define OP_REMARK_MAX	256

struct op_run {
	const struct op_backend *backend;
	const struct op_backend *source;	/* of the counts, when polled */
	bool polled;		/* a timer reads the counters, and samples have weights */
	bool is_selftest;	/* only finds out whether samples come */
	bool partial_mappings;	/* the kernel lacks the hooks */
	unsigned int nr_events;
	struct op_event events[OP_MAX_SLOTS];

	u64 sample_type;
	u32 depth, stack_size;
	u32 interrupt_ns;	/* entry to exit, as the back end's trial measured it */
	struct op_ring_shape shapes[OP_NR_RINGS];

	char refusal[OP_REMARK_MAX];
	/* One after another: a byte of enum op_remark, a sentence and a NUL. */
	char remarks[3072];
	size_t remarks_length;
};

#define op_for_each_event(event, run) \
	for (event = (run)->events; event < (run)->events + (run)->nr_events; event++)

/* @remark[0] is its kind, and the sentence starts at @remark + 1. */
#define op_for_each_remark(remark, run, from) \
	for (remark = (run)->remarks + (from); \
	     remark < (run)->remarks + (run)->remarks_length; remark += strlen(remark) + 1)

struct op_event *op_run_add_event(struct op_run *run);
void op_run_number_events(struct op_run *run, u64 first_id);

__printf(3, 4) void op_remark(struct op_run *run, enum op_remark kind, const char *format, ...);
__printf(3, 4) int op_refuse(struct op_run *run, int error, const char *format, ...);

#endif /* OPROFILE_RUN_H */
