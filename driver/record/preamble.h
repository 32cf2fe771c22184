/* SPDX-License-Identifier: GPL-2.0 */
/* Encodes the records that describe the machine and a run. Callers check blob->failed after. */
#ifndef OPROFILE_PREAMBLE_H
#define OPROFILE_PREAMBLE_H

#include "driver/buffer/blob.h"
#include "driver/run/run.h"

void op_preamble_header(struct op_blob *blob);
void op_preamble_events(struct op_blob *blob, const struct op_run *run);

/* Returns the key of the note that carries @remark, or NULL if it is not recorded. */
const char *op_remark_note_key(const char *remark);

#endif /* OPROFILE_PREAMBLE_H */
