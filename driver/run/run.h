/* SPDX-License-Identifier: GPL-2.0 */
/* A run lasts from a start to its stop, and holds a checked copy of the settings. */
#ifndef OPROFILE_RUN_H
#define OPROFILE_RUN_H

#include "driver/buffer/channel.h"
#include "driver/uapi/event_table.h"
#include "driver/uapi/unwind_rules.h"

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

/* The events of a run with `off_cpu`. */
enum op_wait {
	OP_WAIT_ASLEEP,
	OP_WAIT_RUNNABLE,
	OP_NR_WAITS
};

struct op_event {
	/* The fields that the interrupt handler reads come first. */
	u64 id;
	u32 period;
	u16 max_size;		/* of one sample, in bytes */
	u8 unwanted_modes;	/* PERF_RECORD_MISC_KERNEL or _USER: drop such samples */
	u8 index;		/* in run->events */
	const struct op_run *run;
	u32 spread;		/* periods vary over this range, around `period`; or 0 */
	u32 max_delay;		/* the most events after an overflow, for a sample on time */

	u8 counter;		/* the hardware counter, assigned by the back end */
	u8 slot;
	u8 unit_mask;
	u16 code;
	u32 extra;
	enum op_event_kind kind;
	bool is_time;		/* a timer counts nanoseconds, perhaps in place of cycles */
	bool is_default;	/* time, sampled because no slot is enabled */
	bool is_wait;		/* it comes from the scheduler, and no back end knows of it */
	bool counts_only;	/* it gives no samples, and its counter must not interrupt */
	char name[OP_EVENT_NAME_SIZE];
};

/* A remark is a sentence about a run. Substitutions and warnings also go into the recording. */
enum op_remark {
	OP_REASON = 1,		/* shown only in `status` and `state` */
	OP_SUBSTITUTION,
	OP_WARNING,
};

#define OP_REMARK_MAX	256

struct op_run {
	const struct op_backend *backend;
	const struct op_backend *source;	/* when polled: whose counters are read */
	bool polled;		/* no counter interrupts; samples come from polls, with weights */
	bool is_selftest;	/* only tests the back end; samples are not stored */
	bool skipped_cpus;	/* the self-test met a CPU on which the back end has no counter */
	bool partial_mappings;	/* the kernel cannot report all new processes and mappings */
	bool off_cpu;		/* the events of waits follow the nr_events others */
	unsigned int nr_events;
	unsigned int nr_counted;	/* the last so many events only count */
	struct op_event events[OP_MAX_SLOTS];
	pid_t counted_pid;	/* if not 0, they count only this process and its new children */

	u64 sample_type;
	u32 depth, stack_size;
	enum op_table_unwind table_unwind;
	u32 frequency;		/* samples a second, where no count was given */
	u32 cycles_khz;		/* the fastest CPU's clock, as the self-test found it */
	u32 interrupt_ns;	/* the cost of one interrupt, as the self-test measured it */
	struct op_ring_shape shapes[OP_NR_RINGS];

	char refusal[OP_REMARK_MAX];
	/* Packed remarks. Each is one byte of enum op_remark, a sentence and a NUL. */
	char remarks[3072];
	size_t remarks_length;
};

#define op_for_each_event(event, run) \
	for (event = (run)->events; event < (run)->events + (run)->nr_events; event++)

#define op_wait_event(run, kind)	(&(run)->events[(run)->nr_events + (kind)])

/* How many events have an id in the stream. */
static inline unsigned int op_nr_event_ids(const struct op_run *run)
{
	return run->nr_events + (run->off_cpu ? OP_NR_WAITS : 0);
}

/* A bit for each event that gives samples. */
static inline unsigned long op_sampled_events(const struct op_run *run)
{
	return BIT_ULL(run->nr_events - run->nr_counted) - 1;
}

/* A run that only counts needs no rings and no side-band, and leaves the stream alone. */
static inline bool op_run_records(const struct op_run *run)
{
	return op_sampled_events(run) || run->off_cpu;
}

/* @remark[0] is its kind, and the sentence starts at @remark + 1. */
#define op_for_each_remark(remark, run, from) \
	for (remark = (run)->remarks + (from); \
	     remark < (run)->remarks + (run)->remarks_length; remark += strlen(remark) + 1)

struct op_event *op_run_add_event(struct op_run *run);
void op_run_number_events(struct op_run *run, u64 first_id);

__printf(3, 4) void op_remark(struct op_run *run, enum op_remark kind, const char *format, ...);
__printf(3, 4) int op_refuse(struct op_run *run, int error, const char *format, ...);

#endif /* OPROFILE_RUN_H */
