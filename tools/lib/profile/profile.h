/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The library's main interface: gives a recording's samples in time order, each
 * with its thread, and resolves their addresses to images and symbols.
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
#include "tools/lib/profile/tally.h"
#include "tools/lib/symbols/image_load.h"
#include "tools/lib/tasks/map_address.h"
#include "tools/lib/tasks/tasks.h"

/* A zeroed structure selects the defaults. */
struct op_profile_options {
	struct op_paths paths;
	bool file_order;		/* do not sort by time */
	bool keep_maps_on_exec;		/* keep maps after exec and exit, as simpleperf does */
	bool leader_only;		/* do not split a counter group's samples */
};

/* A resolved address. The image and the symbol live as long as the profile. */
struct op_frame {
	uint64_t ip;			/* as sampled or unwound */
	uint64_t vaddr;			/* in the image; for a caller, inside the call */
	const struct op_map *map;	/* or NULL; valid until the next record */
	struct op_image *image;		/* never NULL */
	struct op_symbol *symbol;	/* or NULL */
	bool kernel;
	bool vaddr_known;		/* if not, vaddr is an offset into the file */
};

/* A call stack. Zero one and reuse it for all samples; free(frames.at) releases it. */
struct op_stack {
	OP_VEC(struct op_frame) frames;	/* the leaf first; never empty once filled */
	bool cut;			/* truncated: callers are known to be missing */
};

#define OP_CACHE_BITS	11

/* Private: an entry of the cache in resolve.h. */
struct op_cached_frame {
	uint64_t version;		/* of the maps; 0 in a free entry */
	const struct op_jit *jit;	/* processes that share maps differ in this */
	struct op_frame frame;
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
	struct op_record group;		/* the counter group's sample that is being split */
	size_t next_counter;		/* index of its next counter word; 0 when done */
	struct op_hash counter_values;
	struct op_tally late_places;	/* see late_samples.h */
	bool late_is_unplaced;		/* the current sample is late, and not yet in late_places */
	struct op_unwinding *unwinding;
	struct op_cached_frame cache[1 << OP_CACHE_BITS];
};

/*
 * Opens a perf.data, or standard input for "-". @path may also be an Intel PT bundle,
 * which reads as one sample for each instruction, thread after thread. Returns NULL
 * and sets @error on failure.
 */
struct op_profile *op_profile_open(const char *path, const struct op_profile_options *options,
				   struct op_error *error);
void op_profile_close(struct op_profile *profile);

/*
 * Gives the next record of a type that the kernel defines, after applying it to the
 * threads and maps. Returns 1, or 0 at the end, or -1 with profile->error set. A
 * sample that holds a group of counters is delivered once for each counter that
 * advanced, with the advance as its period.
 */
int op_profile_next(struct op_profile *profile, struct op_record *record);
/* As op_profile_next(), but skips every record that is not a sample. */
int op_profile_next_sample(struct op_profile *profile, struct op_record *record);

/* Resolves an address of the kernel or of @process, with the maps as of the current record. */
void op_profile_resolve(struct op_profile *profile, const struct op_process *process,
			uint64_t address, bool kernel, struct op_frame *frame);
/*
 * Resolves a return address. It looks up the call before it, since the address itself
 * may already be in the next function.
 */
void op_profile_resolve_caller(struct op_profile *profile, const struct op_process *process,
			       uint64_t address, bool kernel, struct op_frame *frame);

/*
 * The frame's symbol or, in stripped code, the function that the unwind tables show
 * there, with a made-up name. NULL if there is neither.
 */
static inline struct op_symbol *op_frame_function(struct op_images *images,
						  const struct op_frame *frame)
{
	if (frame->symbol || !frame->vaddr_known)
		return frame->symbol;
	return op_image_nameless_function(images, frame->image, frame->vaddr);
}

/* Resolves the address at which the current sample was taken. */
void op_profile_leaf(struct op_profile *profile, const struct op_record *record,
		     struct op_frame *frame);
/*
 * Resolves the current sample's whole stack: the leaf, the callers in the kernel, then
 * those in user space. A copied stack is unwound, an LBR stack is read, and a chain
 * that the module walked by frame pointers is checked against the code.
 */
void op_profile_stack(struct op_profile *profile, const struct op_record *record,
		      struct op_stack *stack);

#endif /* OPROFILE_LIB_PROFILE_PROFILE_H */
