/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Copies the files in which JIT compilers name their code beside the recording: perf-PID.map
 * and jit-PID.dump. A copy is named after the pid that the recording has, which in a container
 * is not the one in the original's name.
 */
#ifndef OPROFILE_DEVICE_JIT_COPIES_H
#define OPROFILE_DEVICE_JIT_COPIES_H

#include <stdint.h>
#include <sys/types.h>

#include "driver/uapi/abi.h"

/*
 * @dir is the directory of a new recording that starts at the time @since, and must stay open for
 * the calls below. With -1, processes are followed for a later recording, and nothing is copied.
 */
void jit_copies_begin(int dir, uint64_t since);
/* If the process has a /tmp or a pid of its own, remembers where its JIT map will be. */
void jit_copies_follow_map(pid_t pid);
/* A compiler announces its jitdump file by mapping it. If @map is that, keeps the file open. */
void jit_copies_follow_dump(const struct op_mmap2_record *map);
/* Copies and closes the files of processes that have ended. It looks only once a second. */
void jit_copies_release_ended(void);
/* Copies all files that are new or have changed since the last call. */
void jit_copies_update(void);

#endif /* OPROFILE_DEVICE_JIT_COPIES_H */
