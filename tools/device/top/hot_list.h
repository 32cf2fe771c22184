/* SPDX-License-Identifier: GPL-2.0 */
/* Adds up samples by process, function and caller, in bounded memory. */
#ifndef OPROFILE_DEVICE_HOT_LIST_H
#define OPROFILE_DEVICE_HOT_LIST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "tools/common/throttling.h"

#define HOT_BUCKETS	1024
#define HOT_NAME_MAX	256

enum hot_name { HOT_PROCESS, HOT_IMAGE, HOT_SYMBOL, HOT_CALLER_IMAGE, HOT_CALLER, HOT_NAMES };

/* Where a sample was taken. Longer names are truncated, so that a place can be copied. */
struct hot_place {
	uint32_t pid;
	char names[HOT_NAMES][HOT_NAME_MAX];
};

struct hot_entry {
	struct hot_entry *next;
	uint64_t weight;
	uint32_t pid, size;
	const char *names[HOT_NAMES];
	char text[];		/* the names, each with its NUL: `size` bytes */
};

/* What was sampled in one interval. Zeroed, it is empty. */
struct hot_list {
	struct hot_entry *buckets[HOT_BUCKETS];
	size_t count, bytes;
	uint64_t samples, weight;
	uint64_t unlisted;	/* samples that found the list full; `weight` includes them */
	uint64_t lost, sideband_lost, throttles;
	struct op_throttling throttling;
	uint64_t first_time, last_time;
};

void hot_list_add(struct hot_list *list, const struct hot_place *place, uint64_t samples,
		  uint64_t weight);
void hot_list_clear(struct hot_list *list);

#endif /* OPROFILE_DEVICE_HOT_LIST_H */
