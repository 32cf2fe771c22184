/* SPDX-License-Identifier: GPL-2.0 */
/* Turns the payload of a sample, which for a tracepoint holds its fields, into text. */
#ifndef OPROFILE_LIB_PERFDATA_PAYLOAD_H
#define OPROFILE_LIB_PERFDATA_PAYLOAD_H

#include "tools/lib/perfdata/record.h"

/* The layouts that have been read so far. A zeroed one is empty. */
struct op_payloads {
	struct op_hash layouts;		/* by the tracepoint's id */
	bool read;
};

/*
 * Returns "name=value" for each field of the sample's tracepoint, or "raw=" and the
 * bytes in hexadecimal if the recording does not describe them. The text may hold any
 * bytes. The caller frees it.
 */
char *op_payload_text(struct op_payloads *payloads, const struct op_recording *recording,
		      const struct op_record *record);
void op_payloads_free(struct op_payloads *payloads);

#endif /* OPROFILE_LIB_PERFDATA_PAYLOAD_H */
