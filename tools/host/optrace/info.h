/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The counts that dump info prints. As in LLDB, an item is an instruction or a sample,
 * an event such as a change of CPU, or an error.
 */
#ifndef OPROFILE_HOST_OPTRACE_INFO_H
#define OPROFILE_HOST_OPTRACE_INFO_H

#include "tools/lib/profile/profile.h"
#include "tools/lib/pt/decode.h"

#define DECODING_TASK		"Decoding instructions"
#define CORRELATION_TASK	"Context switch and Intel PT traces correlation"
#define READING_TASK		"Reading samples"

struct kind {
	const char *name;		/* a static string */
	uint64_t count;
};

/* Counts of events or errors by name, in the order in which each first appeared. */
struct kinds {
	OP_VEC(struct kind) list;
	uint64_t total;
};

struct sample_counts {
	uint64_t samples, unresolved;
	uint64_t lost_samples, lost_records;
};

struct thread_info {
	uint32_t tid, pid;
	size_t number;			/* from 1; 0 if the input does not have it */
	bool traced;
	struct kinds events, errors;
	size_t bytes;			/* the memory that optrace used for this thread */

	/* Only for a bundle. */
	const struct op_pt_thread *thread;
	uint64_t instructions;
	struct op_pt_decoder_stats decoding;
	double seconds;

	/* Only for a recording. */
	const char *name;
	struct sample_counts counts;
	uint32_t cpu;			/* of its last sample */
};

struct info {
	struct op_profile *profile;

	OP_VEC(struct thread_info *) threads;
	struct op_hash by_tid;
	bool verbose;

	/* Only for a recording: the totals of all threads. */
	struct sample_counts counts;
	uint64_t other_records;
	double seconds;
};

/* Returns the thread with this id, and adds it if it is new. */
struct thread_info *info_thread(struct info *info, uint32_t tid);
void count_item(struct kinds *kinds, const char *name);
void info_free(struct info *info);

static inline uint64_t items_of(const struct thread_info *thread)
{
	return thread->instructions + thread->counts.samples + thread->events.total +
	       thread->errors.total;
}

static inline const char *technology_of(const struct info *info)
{
	return info->profile->bundle ? OP_PT_TYPE : "sampling";
}

/* These shares run from 0 to 1, and cover the whole recording. */
double lost_share(const struct info *info);
double lost_records_share(const struct info *info);
double unresolved_share(const struct info *info);

/* Strings without repeats. The recording owns them; the caller frees only list.at. */
struct string_set {
	OP_VEC(const char *) list;
};

struct string_set notes_of(const struct info *info, const char *key);
struct string_set images_in_state(const struct info *info, enum op_image_state state);

#endif /* OPROFILE_HOST_OPTRACE_INFO_H */
