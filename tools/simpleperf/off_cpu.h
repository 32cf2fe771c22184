/* SPDX-License-Identifier: GPL-2.0 */
/*
 * simpleperf's --trace-offcpu recordings, whose samples are weighted by time. A
 * sample's time is known only at its thread's next record, so it waits till then.
 */
#ifndef OPROFILE_SIMPLEPERF_OFF_CPU_H
#define OPROFILE_SIMPLEPERF_OFF_CPU_H

#include "tools/lib/perfdata/record.h"

/* Zeroed, it is ready. */
struct off_cpu {
	struct op_hash waiting;		/* by thread */
	void *released;			/* the bytes of the last sample to leave */
};

bool off_cpu_applies(const struct op_recording *recording);
/*
 * If @record ends the wait of a sample, fills @sample, which lasts until the
 * next call, and returns true. Call it for every record, before off_cpu_hold().
 */
bool off_cpu_release(struct off_cpu *off_cpu, const struct op_recording *recording,
		     const struct op_record *record, struct op_record *sample);
/* Keeps a copy of @sample; or returns false, if its own period holds. */
bool off_cpu_hold(struct off_cpu *off_cpu, const struct op_recording *recording,
		  const struct op_record *sample);
void off_cpu_free(struct off_cpu *off_cpu);

#endif /* OPROFILE_SIMPLEPERF_OFF_CPU_H */
