/* SPDX-License-Identifier: GPL-2.0 */
/* The core of the filter stages: follows forks, execs and mappings to decide whose samples stay. */
#ifndef OPROFILE_DEVICE_FILTER_H
#define OPROFILE_DEVICE_FILTER_H

#include <stdbool.h>
#include <stdint.h>

#include "tools/device/stages/stage.h"

struct filter;

/* Keeps one process and the descendants that it starts from now on. NULL if memory runs out. */
struct filter *filter_by_process(uint32_t pid);
/* Keeps a process while it has one of @images mapped. The paths are separated by commas. */
struct filter *filter_by_images(const char *images);
void filter_free(struct filter *filter);
/* Call for every record but samples. Returns false if memory runs out. */
bool filter_observe(struct filter *filter, const struct perf_event_header *record);
/*
 * Where the module cannot report forks: tells the process filter, if there is one, to keep @pid
 * if /proc shows that it descends from the profiled process.
 */
void filter_adopt_if_descendant(const struct stage_context *context, uint32_t pid);
bool filter_keeps(struct filter *filter, uint32_t pid, uint64_t time);

#endif /* OPROFILE_DEVICE_FILTER_H */
