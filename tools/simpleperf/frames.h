/* SPDX-License-Identifier: GPL-2.0 */
/* Turns the analysis library's frames into simpleperf's, by simpleperf's conventions. */
#ifndef OPROFILE_SIMPLEPERF_FRAMES_H
#define OPROFILE_SIMPLEPERF_FRAMES_H

#include "tools/lib/profile/profile.h"
#include "tools/simpleperf/simpleperf_report.h"

/* A zeroed one is ready for use. */
struct frames {
	bool show_art, show_unknown_ip;

	/* The current sample's frames, the leaf first. */
	struct op_stack stack;

	OP_VEC(struct CallChainEntry) entries;
	OP_VEC(struct Mapping) mappings;

	struct op_maps *kernel_maps;	/* exactly as recorded */
	struct op_hash names;		/* by symbol; and by image, if not its path */
};

/* Tracks the mappings. Call it for every record that is not a sample. */
void frames_follow(struct frames *frames, struct op_profile *profile,
		   const struct op_record *record);
/* Fills the entries for @sample. There is always at least one. */
void frames_fill(struct frames *frames, struct op_profile *profile,
		 const struct op_record *sample);
/* The build id of the image at @path, if the current sample has a frame in it; or NULL. */
const struct op_build_id *frames_build_id(const struct frames *frames, const char *path);
void frames_free(struct frames *frames);

#endif /* OPROFILE_SIMPLEPERF_FRAMES_H */
