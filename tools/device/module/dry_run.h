/* SPDX-License-Identifier: GPL-2.0 */
/* The dry run: samples briefly without a recording, to test what the module can do here. */
#ifndef OPROFILE_DEVICE_DRY_RUN_H
#define OPROFILE_DEVICE_DRY_RUN_H

#include "tools/device/module/oprofilefs.h"

enum dry_run_outcome {
	DRY_RUN_MADE,
	DRY_RUN_FAILED,
	/* Sampling is on, or the module holds unread samples that a new start would discard. */
	DRY_RUN_NOT_MADE,
};

/* If the dry run was not made, @backend and @state describe the module's last run. */
struct dry_run {
	enum dry_run_outcome outcome;
	char backend[FS_WORD_MAX];
	struct fs_state state;
	struct fs_stats stats;
	unsigned int kernel_samples, kernel_chains_cut;
};

/* Samples cycles with call graphs on the best back end, then restores the module's settings. */
void dry_run_make(struct dry_run *run);

#endif /* OPROFILE_DEVICE_DRY_RUN_H */
