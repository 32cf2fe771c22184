/* SPDX-License-Identifier: GPL-2.0 */
/* The data section of an exported perf.data: the samples, and the records that name them. */
#ifndef OPROFILE_HOST_OPREPORT_FORMATS_PERF_RECORDS_H
#define OPROFILE_HOST_OPREPORT_FORMATS_PERF_RECORDS_H

#include <stdio.h>

#include "tools/lib/profile/profile.h"

/* The fields of every exported sample. */
#define EXPORT_SAMPLE_TYPE	(PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID | \
				 PERF_SAMPLE_TIME | PERF_SAMPLE_CPU | PERF_SAMPLE_PERIOD | \
				 PERF_SAMPLE_CALLCHAIN)

/* An image that the exported samples need. */
struct exported_image {
	const struct op_image *image;
	char *path;			/* as the exported mappings give it */
};

/* Zero one, and set its file. */
struct perf_records {
	FILE *file;
	uint32_t cpus;			/* one more than the highest CPU number */

	OP_VEC(struct exported_image) images;

	/* Private: what a reader of the file knows after the records written so far. */
	struct op_hash image_paths, processes, threads;
	struct op_maps *modules;
	struct op_map kernel;
	struct op_sample_id where;	/* of the latest sample */
	uint64_t recorded_time;		/* of that sample, before distinct_time() */
	uint64_t maps_version, samples;

	OP_VEC(uint64_t) words;
};

/* Writes a sample of the event that has @id, after any names and mappings that it needs. */
void perf_records_add(struct perf_records *records, uint64_t id, const struct op_record *record,
		      const struct op_stack *stack);
void perf_records_add_lost(struct perf_records *records, uint64_t lost_samples);
void perf_records_free(struct perf_records *records);

#endif /* OPROFILE_HOST_OPREPORT_FORMATS_PERF_RECORDS_H */
