/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The library's front door: a recording's samples in time order, each with its
 * thread, and the names of their addresses.
 *
 *	profile = op_profile_open(path, &options, &error);
 *	while ((result = op_profile_next_sample(profile, &record)) > 0)
 *		op_profile_leaf(profile, &record, &frame);
 *	... show profile->recording.notices, or profile->error if result < 0 ...
 *	op_profile_close(profile);
 *
 * Profiles share no state, so several may be open at once.
 */
#ifndef OPROFILE_LIB_PROFILE_PROFILE_H
#define OPROFILE_LIB_PROFILE_PROFILE_H

#include "tools/lib/perfdata/reader.h"
#include "tools/lib/symbols/image_load.h"
#include "tools/lib/tasks/map_address.h"
#include "tools/lib/tasks/tasks.h"

/* Zeroed, they are the defaults. */
struct op_profile_options {
	struct op_paths paths;
	bool file_order;		/* do not sort by time */
	bool keep_maps_on_exec;		/* as simpleperf does */
	bool leader_only;		/* do not split a counter group's samples */
};

/* One address, named. The image and the symbol last as long as the profile. */
struct op_frame {
	uint64_t ip;			/* as sampled or unwound */
	uint64_t vaddr;			/* in the image; in a caller, inside the call */
	const struct op_map *map;	/* or NULL; it lasts until the next record */
	struct op_image *image;		/* never NULL */
	struct op_symbol *symbol;	/* or NULL */
	bool kernel;
	bool vaddr_known;		/* else it is only an offset into the file */
};

/* Reuse one for all samples. Zeroed, it is empty; free(frames.at) releases it. */
struct op_stack {
	OP_VEC(struct op_frame) frames;	/* the leaf first; never empty once filled */
	bool cut;			/* callers are known to be missing */
};

struct op_profile {
	struct op_recording recording;
	struct op_images images;
	struct op_tasks tasks;
	struct op_reader *reader;	/* one of these two is NULL */
	struct op_pt_bundle *bundle;
	struct op_error error;

	/* Private. */
	bool leader_only, ended;
	struct op_pt_sampler *sampler;	/* of the bundle, from its first sample on */
	struct op_record group;		/* the sample that is being split */
	size_t next_counter;		/* a word of its counters; 0 when done */
	struct op_hash counter_values;
	struct op_frame_cache *cache;
	struct op_unwinder *unwinder;
};

/*
 * "-" is standard input. An Intel PT bundle reads as one sample for each
 * instruction, thread after thread. NULL and @error on failure.
 */
struct op_profile *op_profile_open(const char *path, const struct op_profile_options *options,
				   struct op_error *error);
void op_profile_close(struct op_profile *profile);

/*
 * The next record of any kernel type, already applied to the threads and maps.
 * Returns 1, or 0 at the end, or -1 with profile->error. A sample that read a
 * group of counters comes once for each that advanced, with that as its period.
 */
int op_profile_next(struct op_profile *profile, struct op_record *record);
/* The same, but only samples. */
int op_profile_next_sample(struct op_profile *profile, struct op_record *record);

/* Names an address of the kernel or of @process, as mapped at the current record. */
void op_profile_resolve(struct op_profile *profile, const struct op_process *process,
			uint64_t address, bool kernel, struct op_frame *frame);
/* The same for a return address, which may lie just past the function that called. */
void op_profile_resolve_caller(struct op_profile *profile, const struct op_process *process,
			       uint64_t address, bool kernel, struct op_frame *frame);

/* Where the current sample was taken. */
void op_profile_leaf(struct op_profile *profile, const struct op_record *record,
		     struct op_frame *frame);
/*
 * The same, followed by its callers: the kernel's, then the user's. A copied
 * stack is unwound, and a chain that the module walked is checked against the code.
 */
void op_profile_stack(struct op_profile *profile, const struct op_record *record,
		      struct op_stack *stack);

#endif /* OPROFILE_LIB_PROFILE_PROFILE_H */
