/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Recognizes code that a program has copied onto huge pages. To take fewer TLB misses,
 * some servers replace their text with anonymous memory that has the same contents.
 */
#ifndef OPROFILE_LIB_TASKS_MOVED_TEXT_H
#define OPROFILE_LIB_TASKS_MOVED_TEXT_H

#include "tools/lib/tasks/tasks.h"

/*
 * If @address in @map is in such a copy, returns the map of the file that it replaced,
 * which lives as long as the tasks. Otherwise returns @map.
 */
const struct op_map *op_unmoved_map(struct op_tasks *tasks, const struct op_process *process,
				    const struct op_map *map, uint64_t address);

#endif /* OPROFILE_LIB_TASKS_MOVED_TEXT_H */
