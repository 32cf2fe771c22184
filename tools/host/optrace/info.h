/* SPDX-License-Identifier: GPL-2.0 */
/* What dump info finds in a bundle or a recording, and its two forms. */
#ifndef OPROFILE_HOST_OPTRACE_INFO_H
#define OPROFILE_HOST_OPTRACE_INFO_H

#include "tools/lib/profile/profile.h"
#include "tools/lib/pt/decode.h"

#define DECODING_TASK		"Decoding instructions"
#define CORRELATION_TASK	"Context switch and Intel PT traces correlation"
#define READING_TASK		"Reading samples"

struct kind {
	const char *name;		/* a constant */
	uint64_t count;
};

/* Items by kind, in the order of their first appearance. */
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
	size_t bytes;			/* that we used for it */

	/* In a bundle. */
	const struct op_pt_thread *thread;
	uint64_t instructions;
	struct op_pt_decoder_stats decoding;
	double seconds;

	/* In a recording. */
	const char *name;
	struct sample_counts counts;
	uint32_t cpu;			/* of its last sample */
};

struct info {
	struct op_profile *profile;

	OP_VEC(struct thread_info *) threads;
	struct op_hash by_tid;
	bool verbose;

	/* Of a recording. */
	struct sample_counts counts;
	uint64_t other_records;
	double seconds;
};

/* Adds the thread if it is new. */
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

/* Shares from 0 to 1, of the whole recording. */
double lost_share(const struct info *info);
double lost_records_share(const struct info *info);
double unresolved_share(const struct info *info);

/* Distinct strings in the recording's pool; free(at) releases the list. */
struct string_set {
	OP_VEC(const char *) list;
};

struct string_set notes_of(const struct info *info, const char *key);
struct string_set images_in_state(const struct info *info, enum op_image_state state);

#endif /* OPROFILE_HOST_OPTRACE_INFO_H */
