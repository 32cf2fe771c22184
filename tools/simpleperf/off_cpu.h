/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Reads simpleperf's --trace-offcpu recordings, where a sample's period is a duration.
 * That is known only at the thread's next record, so the sample is held back until
 * then.
 */
#ifndef OPROFILE_SIMPLEPERF_OFF_CPU_H
#define OPROFILE_SIMPLEPERF_OFF_CPU_H

#include "tools/lib/perfdata/record.h"

/* A zeroed one is ready for use. */
struct off_cpu {
	struct op_hash waiting;		/* the held samples, by tid */
	void *released;			/* the body of the sample released last */
};

bool off_cpu_applies(const struct op_recording *recording);
/*
 * If @record shows that the thread of a held sample runs again, fills @sample and
 * returns true. @sample is valid until the next call. Call this for every record,
 * before off_cpu_hold().
 */
bool off_cpu_release(struct off_cpu *off_cpu, const struct op_recording *recording,
		     const struct op_record *record, struct op_record *sample);
/*
 * Holds a copy of @sample back. Returns false instead if its recorded period is
 * already right.
 */
bool off_cpu_hold(struct off_cpu *off_cpu, const struct op_recording *recording,
		  const struct op_record *sample);
void off_cpu_free(struct off_cpu *off_cpu);

#endif /* OPROFILE_SIMPLEPERF_OFF_CPU_H */
