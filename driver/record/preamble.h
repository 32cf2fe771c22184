/* SPDX-License-Identifier: GPL-2.0 */
/* The records that describe the machine and a run's events. Check blob->failed after. */
#ifndef OPROFILE_PREAMBLE_H
#define OPROFILE_PREAMBLE_H

#include "driver/buffer/blob.h"
#include "driver/run/run.h"

void op_preamble_header(struct op_blob *blob);
void op_preamble_events(struct op_blob *blob, const struct op_run *run);

/* The key of the note that carries a remark, or NULL if it stays in `status`. */
const char *op_remark_note_key(const char *remark);

#endif /* OPROFILE_PREAMBLE_H */
