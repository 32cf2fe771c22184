/* SPDX-License-Identifier: GPL-2.0 */
/* Remembers which code each process had mapped, and when, from the stream's side-band. */
#ifndef OPROFILE_DEVICE_CODE_HISTORY_H
#define OPROFILE_DEVICE_CODE_HISTORY_H

#include "tools/device/unwind/code_file.h"

/* Takes any record of the stream except a sample. */
void code_history_note(const struct perf_event_header *record);
/* The executable mapping that held @address at @time, or NULL. Valid until the next record. */
const struct code_mapping *code_history_find(uint32_t pid, uint64_t time, uint64_t address);
void code_history_clear(void);

#endif /* OPROFILE_DEVICE_CODE_HISTORY_H */
