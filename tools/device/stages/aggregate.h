/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Merges equal samples into one, whose PERIOD is the sum of theirs and whose
 * WEIGHT is their number.
 */
#ifndef OPROFILE_DEVICE_AGGREGATE_H
#define OPROFILE_DEVICE_AGGREGATE_H

#include "tools/device/output/output.h"

struct aggregate;

/* NULL without memory. */
struct aggregate *aggregate_new(struct output *output);
/* Must see every record that is not a sample. It changes attrs to match. */
void aggregate_observe(struct aggregate *aggregate, struct perf_event_header *record);
/* Whether the sample is of a kind that can be merged; copied stacks cannot. */
bool aggregate_takes(const struct aggregate *aggregate, const struct op_sample_record *sample);
/* May flush. Returns false if the output has ended, so that the sample is dropped. */
bool aggregate_add(struct aggregate *aggregate, const struct op_sample_record *sample);
/* Writes the merged samples and, if that is due, ends the round, which no one else may do. */
void aggregate_flush(struct aggregate *aggregate);

#endif /* OPROFILE_DEVICE_AGGREGATE_H */
