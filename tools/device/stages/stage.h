/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The interface of a recorder stage.
 *
 * Each record of the module's stream is handed to the first stage, and each stage passes it
 * to the next; the last one writes it. A stage can edit a record in place, shorten it, drop
 * it by not passing it on, or pass on records of its own before or after it.
 *
 * Samples skip every stage that has not called stage_want_samples(), at no cost.
 *
 * To add a stage, define its struct stage_ops in a new file and list it in stage_list.c.
 * A process has one recorder, so a stage may keep its state in static variables.
 */
#ifndef OPROFILE_DEVICE_STAGE_H
#define OPROFILE_DEVICE_STAGE_H

#include <sys/types.h>

#include "tools/common/throttling.h"
#include "tools/device/module/user_settings.h"
#include "tools/device/output/output.h"

struct stage;

/* What has happened in the current recording. */
struct recording_totals {
	uint64_t samples, lost, sideband_lost, throttles;
	uint64_t sideband_missed;	/* the part of sideband_lost that found no ring full */
	struct op_throttling throttling;
};

/* What all stages share. */
struct stage_context {
	const struct settings *settings;
	char *const *command_line;
	pid_t pid;			/* if not 0, keep only this process and its descendants */
	struct output *output;
	const struct stage_ops *watcher;	/* if not NULL, the last stage, in place of a recording */
	struct stage *source;		/* the head of the list: passes to the first stage */
	struct stage *keeper;		/* with --keep: the stages after it work only during a save */
	struct stage *mappings_source;	/* passes to the first stage that wants user mappings */
	const void *read_buffer;	/* where the module's records lie while they are handled */
	size_t read_buffer_size;
	struct recording_totals totals;
	bool maps_are_partial;		/* the module cannot report new mappings */
	/* Descriptors of a stage that must wake the recorder when readable; -1 is ignored. */
	int *wakers;
	unsigned int waker_count;
};

/* Every member may be NULL. */
struct stage_ops {
	/* Whether this run needs the stage. Without this member, every run does. */
	bool (*is_needed)(const struct stage_context *context);
	/* Called once, before any record. Returns 0, or -1 after printing the cause. */
	int (*open)(struct stage *stage);
	/* A new recording begins: at the start, and after each reset or save. See also keep.c. */
	void (*begin)(struct stage *stage);
	/* Takes any record but a sample. */
	void (*take_record)(struct stage *stage, struct perf_event_header *record);
	/* Set if take_record() only passes user mappings on. They then skip the leading stages. */
	bool ignores_user_mappings;
	void (*take_sample)(struct stage *stage, struct op_sample_record *sample);
	/* Takes consecutive samples in one call, if the stage before can give them so. */
	void (*take_samples)(struct stage *stage, void *samples, size_t size, unsigned int count);
	/* The read buffer is about to be reused, so pointers into it must be given up. */
	void (*end_batch)(struct stage *stage);
	/* Writes records that were held back: all of them for a dump, otherwise those now due. */
	void (*flush)(struct stage *stage, bool all);
	/* The output is near its size limit: give back space taken with output_reserve(). */
	void (*make_room)(struct stage *stage);
};

struct stage {
	const struct stage_ops *ops;
	struct stage_context *context;
	struct stage *next, *next_for_samples;
	void *data;			/* the stage's own */
};

/* Calls one member of the ops, where it is set, in each stage that follows @from. */
#define call_stages_after(from, member, ...) do {				\
	for (struct stage *later = (from)->next; later; later = later->next)	\
		if (later->ops->member)						\
			later->ops->member(later, ##__VA_ARGS__);		\
} while (0)

/* The last stage may move the record, so copy whatever is still needed before passing it. */
static inline void stage_pass_record(struct stage *stage, struct perf_event_header *record)
{
	do {
		stage = stage->next;
	} while (!stage->ops->take_record);
	stage->ops->take_record(stage, record);
}

static inline void stage_pass_sample(struct stage *stage, struct op_sample_record *sample)
{
	stage->next_for_samples->ops->take_sample(stage->next_for_samples, sample);
}

/* Routes samples through this stage from now on. */
static inline void stage_want_samples(struct stage *stage)
{
	for (struct stage *before = stage->context->source; before != stage; before = before->next)
		if (before->next_for_samples == stage->next_for_samples)
			before->next_for_samples = stage;
}

#endif /* OPROFILE_DEVICE_STAGE_H */
