/* SPDX-License-Identifier: GPL-2.0 */
/* The mappings of processes, from /proc, where the module cannot hook new ones. */
#ifndef OPROFILE_DEVICE_MISSING_MAPS_H
#define OPROFILE_DEVICE_MISSING_MAPS_H

#include "tools/device/record/writer.h"

void process_maps_forget(void);
void process_maps_note_exec(uint32_t pid, uint64_t time);
bool process_maps_are_due(const struct op_sample_record *sample);
/*
 * Writes the name and mappings of the sample's process if they changed, and
 * shows each mapping to the observer.
 */
void add_process_maps(struct output *output, const struct op_sample_record *sample,
		      void (*observe)(const struct perf_event_header *record));

#endif /* OPROFILE_DEVICE_MISSING_MAPS_H */
