/* SPDX-License-Identifier: GPL-2.0 */
/* Decides whose samples are kept, by following forks, execs and mappings. */
#ifndef OPROFILE_DEVICE_FILTER_H
#define OPROFILE_DEVICE_FILTER_H

#include <stdbool.h>
#include <stdint.h>

#include "tools/device/stages/stage.h"

struct filter;

/* Keeps one process and all that it goes on to start. NULL without memory. */
struct filter *filter_by_process(uint32_t pid);
/* Keeps processes while they have one of these files mapped; paths between commas. */
struct filter *filter_by_images(const char *images);
/* Must see every record that is not a sample. */
void filter_observe(struct filter *filter, const struct perf_event_header *record);
/* For a descendant whose fork the module could not report. */
void filter_adopt_if_descendant(const struct stage_context *context, uint32_t pid);
bool filter_keeps(struct filter *filter, uint32_t pid, uint64_t time);

#endif /* OPROFILE_DEVICE_FILTER_H */
