/* SPDX-License-Identifier: GPL-2.0 */
/* A short run that records nothing, to learn what the module can do here. */
#ifndef OPROFILE_DEVICE_DRY_RUN_H
#define OPROFILE_DEVICE_DRY_RUN_H

#include "tools/device/module/oprofilefs.h"

enum dry_run_outcome {
	DRY_RUN_MADE,
	DRY_RUN_FAILED,
	/* There is a run or its unread data, which a start would destroy. */
	DRY_RUN_NOT_MADE,
};

/* Without a trial, the back end and the sentences are those of the last run. */
struct dry_run {
	enum dry_run_outcome outcome;
	char backend[FS_WORD_MAX];
	struct fs_state state;
	struct fs_stats stats;
	unsigned int kernel_samples, kernel_chains_cut;
};

/* Samples cycles with call graphs, on the best back end. The settings are put back. */
void dry_run_make(struct dry_run *run);

#endif /* OPROFILE_DEVICE_DRY_RUN_H */
