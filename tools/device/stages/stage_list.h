/* SPDX-License-Identifier: GPL-2.0 */
/* Builds the recorder's list of stages. */
#ifndef OPROFILE_DEVICE_STAGE_LIST_H
#define OPROFILE_DEVICE_STAGE_LIST_H

#include "tools/device/stages/stage.h"

/* Opens the stages that this run needs, and links them behind context->source. */
int stage_list_open(struct stage_context *context);

#endif /* OPROFILE_DEVICE_STAGE_LIST_H */
