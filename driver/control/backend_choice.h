/* SPDX-License-Identifier: GPL-2.0 */
#ifndef OPROFILE_SELECT_H
#define OPROFILE_SELECT_H

#include "driver/control/run.h"

int op_select_backend(struct op_run *run, enum op_choice choice);
void op_select_distrust(void);

#endif /* OPROFILE_SELECT_H */
