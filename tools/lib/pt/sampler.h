/* SPDX-License-Identifier: GPL-2.0 */
/* Presents a bundle as a recording: one sample for each instruction, thread after thread. */
#ifndef OPROFILE_LIB_PT_SAMPLER_H
#define OPROFILE_LIB_PT_SAMPLER_H

#include "tools/lib/pt/bundle.h"

/* Adds the event of the samples to the recording. @bundle outlives the sampler. */
struct op_pt_sampler *op_pt_sampler_open(const struct op_pt_bundle *bundle);
/* As op_reader_next(), but it never fails: errors in the trace become a notice. */
int op_pt_sampler_next(struct op_pt_sampler *sampler, struct op_record *record);
void op_pt_sampler_close(struct op_pt_sampler *sampler);

#endif /* OPROFILE_LIB_PT_SAMPLER_H */
