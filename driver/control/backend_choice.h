/* SPDX-License-Identifier: GPL-2.0 */
/* Chooses the back end for a run. */
#ifndef OPROFILE_BACKEND_CHOICE_H
#define OPROFILE_BACKEND_CHOICE_H

#include "driver/run/run.h"

int op_choose_backend(struct op_run *run, enum op_choice choice);
void op_forget_selftests(void);

#endif /* OPROFILE_BACKEND_CHOICE_H */
