/* SPDX-License-Identifier: GPL-2.0 */
/* How the reader fills a struct op_recording from the records that describe it. */
#ifndef OPROFILE_LIB_PERFDATA_METADATA_H
#define OPROFILE_LIB_PERFDATA_METADATA_H

#include "tools/lib/perfdata/recording.h"

/* These two return false if the data are malformed. */
bool op_metadata_add_feature(struct op_recording *recording, uint64_t number,
			     struct op_cursor data);
bool op_metadata_add_build_id(struct op_recording *recording, uint16_t misc,
			      struct op_cursor body);
void op_metadata_add_note(struct op_recording *recording, struct op_cursor body);
/* Settles the stream's events, and forgets what holds only within one stream, such as ids. */
void op_metadata_end_stream(struct op_recording *recording);
/* Call it at the end: settles the remaining events, and adds a notice for each kind of loss. */
void op_metadata_finish(struct op_recording *recording);

#endif /* OPROFILE_LIB_PERFDATA_METADATA_H */
