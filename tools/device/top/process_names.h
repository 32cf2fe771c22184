/* SPDX-License-Identifier: GPL-2.0 */
/* Remembers the name that each process had, and when, from the stream's side-band. */
#ifndef OPROFILE_DEVICE_PROCESS_NAMES_H
#define OPROFILE_DEVICE_PROCESS_NAMES_H

#include <stdint.h>

#include "driver/uapi/abi.h"

/* Takes any record of the stream except a sample. */
void process_names_note(const struct perf_event_header *record);
/* The name of the process's main thread at @time, or NULL. Valid until the next record. */
const char *process_name_at(uint32_t pid, uint64_t time);

#endif /* OPROFILE_DEVICE_PROCESS_NAMES_H */
