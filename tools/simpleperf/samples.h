/* SPDX-License-Identifier: GPL-2.0 */
/* The samples of a profile, one after another, as simpleperf gives them. */
#ifndef OPROFILE_SIMPLEPERF_SAMPLES_H
#define OPROFILE_SIMPLEPERF_SAMPLES_H

#include "tools/simpleperf/frames.h"
#include "tools/simpleperf/off_cpu.h"

/* Zero it before samples_open(). It owns the profile. */
struct samples {
	struct op_profile *profile;
	bool traces_off_cpu;

	bool has_current;
	struct Sample sample;
	struct Event event;
	struct CallChain callers;
	struct frames frames;

	struct op_record record;	/* the last one read */
	bool record_is_due;		/* it is a sample that is still to be delivered */
	struct off_cpu off_cpu;
	struct op_hash event_names;	/* by index */
};

/* Returns false and sets @error on failure. The strings of @paths must outlive @samples. */
bool samples_open(struct samples *samples, const char *path, const struct op_paths *paths,
		  struct op_error *error);
/* Moves to the next sample. Returns 1, or 0 at the end, or -1 with profile->error set. */
int samples_next(struct samples *samples);
void samples_free(struct samples *samples);

#endif /* OPROFILE_SIMPLEPERF_SAMPLES_H */
