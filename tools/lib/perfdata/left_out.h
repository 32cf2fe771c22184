/* SPDX-License-Identifier: GPL-2.0 */
/* Names the parts of a recording that hold measurements, but that no report uses. */
#ifndef OPROFILE_LIB_PERFDATA_LEFT_OUT_H
#define OPROFILE_LIB_PERFDATA_LEFT_OUT_H

#include "tools/lib/perfdata/record.h"

/* Call this for every record but a sample. */
void op_left_out_record(struct op_recording *recording, uint32_t type);
/* Call this at the first sample of each event, once it has its name. */
void op_left_out_fields(struct op_recording *recording, const struct op_record *sample);
/* Call this at the end of the recording. */
void op_left_out_finish(struct op_recording *recording);

#endif /* OPROFILE_LIB_PERFDATA_LEFT_OUT_H */
