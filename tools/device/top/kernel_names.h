/* SPDX-License-Identifier: GPL-2.0 */
/* Names kernel addresses, from the stream's mappings and the running kernel or a kallsyms file. */
#ifndef OPROFILE_DEVICE_KERNEL_NAMES_H
#define OPROFILE_DEVICE_KERNEL_NAMES_H

#include <stdint.h>

#include "driver/uapi/abi.h"

/*
 * Says that the stream is a recording, whose copy of kallsyms is @path. If that does not exist,
 * /proc/kallsyms names the kernel's own functions, provided that the same kernel still runs at
 * the same address.
 */
void kernel_names_of_recording(const char *path);
/* Takes any record of the stream except a sample. */
void kernel_names_note(const struct perf_event_header *record);
/* Returns the function, or NULL, and sets @image. Both are valid until the next call or record. */
const char *kernel_name_of(uint64_t address, uint64_t time, const char **image);

#endif /* OPROFILE_DEVICE_KERNEL_NAMES_H */
