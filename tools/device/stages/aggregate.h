/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The core of the aggregate stage, declared here for its unit test. It merges equal samples
 * into one, whose PERIOD is the sum of their periods and whose WEIGHT is their number.
 */
#ifndef OPROFILE_DEVICE_AGGREGATE_H
#define OPROFILE_DEVICE_AGGREGATE_H

#include "tools/device/output/output.h"

struct aggregate;

/* Returns NULL if memory runs out. */
struct aggregate *aggregate_new(struct output *output);
/* Call for every record but samples. Edits attr records to describe the merged samples. */
void aggregate_observe(struct aggregate *aggregate, struct perf_event_header *record);
/* Whether the sample can be merged. Samples with stack copies cannot. */
bool aggregate_takes(const struct aggregate *aggregate, const struct op_sample_record *sample);
/* Flushes first if there is no space. Returns false, and drops the sample, if the output ended. */
bool aggregate_add(struct aggregate *aggregate, const struct op_sample_record *sample);
/* Writes the merged samples, and a FINISHED_ROUND record if one is due. */
void aggregate_flush(struct aggregate *aggregate);

#endif /* OPROFILE_DEVICE_AGGREGATE_H */
