/* SPDX-License-Identifier: GPL-2.0 */
/* A short run that records nothing, to learn what the module can do here. */
#ifndef OPROFILE_DEVICE_TRIAL_H
#define OPROFILE_DEVICE_TRIAL_H

#include "tools/device/module/oprofilefs.h"

enum trial_outcome {
	TRIAL_RAN,
	TRIAL_FAILED,
	/* There is a run or its unread data, which a start would destroy. */
	TRIAL_NOT_MADE,
};

/* Without a trial, the back end and the sentences are those of the last run. */
struct trial {
	enum trial_outcome outcome;
	char backend[FS_WORD_MAX], status[FS_STATUS_MAX];
	struct fs_stats stats;
	unsigned int kernel_samples, kernel_chains_cut;
};

/* Samples cycles with call graphs, on the best back end. The settings are put back. */
void trial_run(struct trial *trial);

#endif /* OPROFILE_DEVICE_TRIAL_H */
