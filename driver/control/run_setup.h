/* SPDX-License-Identifier: GPL-2.0 */
/* Checks the settings and turns them into a run, before and after its back end is chosen. */
#ifndef OPROFILE_RUN_SETUP_H
#define OPROFILE_RUN_SETUP_H

#include "driver/control/settings.h"

int op_run_take_settings(struct op_run *run, const struct op_settings *settings);
int op_run_finish(struct op_run *run, const struct op_settings *settings);

#endif /* OPROFILE_RUN_SETUP_H */
