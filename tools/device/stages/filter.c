// SPDX-License-Identifier: GPL-2.0
/*
 * Two stages that drop the samples of unwanted processes: one for operf's command or --pid, and
 * one for --image. Forks, execs and mappings change whether a process is wanted. Records do not
 * arrive in time order, so recent changes are kept in a list, and each sample is looked up
 * there by its time. Older changes are folded into one bit for each pid, which bounds the
 * memory.
 */
#include <stdlib.h>
#include <string.h>

#include "tools/common/record_build.h"
#include "tools/device/os/message.h"
#include "tools/device/os/process.h"
#include "tools/device/stages/filter.h"

#define PID_LIMIT	(4U << 20)	/* the kernel's PID_MAX_LIMIT */
#define MAX_CHANGES	4096
/* A change can arrive one round late, and the samples that it affects one round after that. */
#define ROUNDS_KEPT	3

/* If two changes have the same time, the kind that is listed later wins. */
enum change_kind { CHANGE_FORK, CHANGE_DROP, CHANGE_KEEP };

struct change {
	uint64_t time;
	uint32_t pid, parent;
	uint8_t kind, age;
	bool kept;
};

struct filter {
	const char *images;
	size_t count;
	bool sorted;
	struct change changes[MAX_CHANGES];
	uint8_t kept[PID_LIMIT / 8];
};

static void set_kept(struct filter *filter, uint32_t pid, bool kept)
{
	uint8_t *byte = &filter->kept[pid % PID_LIMIT / 8];

	/* Write only if the bit changes: pages of the bitmap take memory once written. */
	if ((*byte >> pid % 8 & 1) != kept)
		*byte ^= 1U << pid % 8;
}

struct filter *filter_by_process(uint32_t pid)
{
	struct filter *filter = calloc(1, sizeof(*filter));

	if (filter)
		set_kept(filter, pid, true);
	return filter;
}

struct filter *filter_by_images(const char *images)
{
	struct filter *filter = calloc(1, sizeof(*filter));

	if (filter)
		filter->images = images;
	return filter;
}

static int compare_changes(const void *a, const void *b)
{
	const struct change *first = a, *second = b;

	if (first->pid != second->pid)
		return first->pid < second->pid ? -1 : 1;
	if (first->time != second->time)
		return first->time < second->time ? -1 : 1;
	return first->kind - second->kind;
}

static void sort_changes(struct filter *filter)
{
	if (!filter->sorted)
		qsort(filter->changes, filter->count, sizeof(struct change), compare_changes);
	filter->sorted = true;
}

static const struct change *last_change(const struct filter *filter, uint32_t pid, uint64_t time)
{
	size_t low = 0, high = filter->count;

	while (low < high) {
		size_t middle = (low + high) / 2;
		const struct change *change = &filter->changes[middle];

		if (change->pid < pid || (change->pid == pid && change->time <= time))
			low = middle + 1;
		else
			high = middle;
	}
	return low && filter->changes[low - 1].pid == pid ? &filter->changes[low - 1] : NULL;
}

bool filter_keeps(struct filter *filter, uint32_t pid, uint64_t time)
{
	const struct change *change;

	sort_changes(filter);
	while ((change = last_change(filter, pid, time))) {
		if (change->kind != CHANGE_FORK || !change->time)
			return change->kind == CHANGE_KEEP;
		pid = change->parent;
		time = change->time - 1;
	}
	return filter->kept[pid % PID_LIMIT / 8] >> pid % 8 & 1;
}

/* Ages every change by one round, and moves those that reach @age from the list to the bitmap. */
static void fold_changes(struct filter *filter, unsigned int age)
{
	struct change *change, *end = filter->changes + filter->count;

	sort_changes(filter);
	for (change = filter->changes; change < end; change++)
		if (++change->age >= age)
			change->kept = filter_keeps(filter, change->pid, change->time);
	filter->count = 0;
	for (change = filter->changes; change < end; change++) {
		if (change->age >= age)
			set_kept(filter, change->pid, change->kept);
		else
			filter->changes[filter->count++] = *change;
	}
}

static void add_change(struct filter *filter, struct change change)
{
	for (unsigned int age = ROUNDS_KEPT; filter->count == MAX_CHANGES; age--)
		fold_changes(filter, age);
	filter->changes[filter->count++] = change;
	filter->sorted = false;
}

static bool is_listed(const char *list, const char *path)
{
	size_t length = strlen(path);

	for (const char *item = list; *item; item += *item == ',') {
		size_t item_length = strcspn(item, ",");

		if (item_length == length && !memcmp(item, path, length))
			return true;
		item += item_length;
	}
	return false;
}

void filter_observe(struct filter *filter, const struct perf_event_header *record)
{
	const struct op_mmap2_record *map = (const void *)record;
	const struct op_comm_record *comm = (const void *)record;
	const struct op_task_record *task = (const void *)record;

	switch (record->type) {
	case OP_RECORD_FINISHED_ROUND:
		fold_changes(filter, ROUNDS_KEPT);
		break;
	case PERF_RECORD_FORK:
		/* A new thread changes nothing. */
		if (task->pid == task->tid && task->pid != task->ppid)
			add_change(filter, (struct change){
				.time = task->time, .pid = task->pid, .parent = task->ppid,
				.kind = CHANGE_FORK,
			});
		break;
	case PERF_RECORD_COMM:
		if (filter->images && record->misc & PERF_RECORD_MISC_COMM_EXEC)
			add_change(filter, (struct change){
				.time = record_sample_id(record)->time, .pid = comm->pid,
				.kind = CHANGE_DROP,
			});
		break;
	case PERF_RECORD_MMAP2:
		if (filter->images && is_listed(filter->images, map->name))
			add_change(filter, (struct change){
				.time = record_sample_id(record)->time, .pid = map->pid,
				.kind = CHANGE_KEEP,
			});
		break;
	default:
		break;
	}
}

static struct filter *process_filter;

void filter_adopt_if_descendant(const struct stage_context *context, uint32_t pid)
{
	if (process_filter && process_descends_from((pid_t)pid, context->pid))
		set_kept(process_filter, pid, true);
}

static int open_with(struct stage *stage, struct filter *filter)
{
	stage->data = filter;
	stage_want_samples(stage);
	return filter ? 0 : fail("out of memory");
}

static void take_record(struct stage *stage, struct perf_event_header *record)
{
	filter_observe(stage->data, record);
	stage_pass_record(stage, record);
}

static void take_sample(struct stage *stage, struct op_sample_record *sample)
{
	if (filter_keeps(stage->data, sample->pid, sample->time))
		stage_pass_sample(stage, sample);
}

static bool has_pid(const struct stage_context *context)
{
	return context->pid;
}

static int open_process_filter(struct stage *stage)
{
	process_filter = filter_by_process(stage->context->pid);
	return open_with(stage, process_filter);
}

const struct stage_ops process_filter_stage = {
	.is_needed = has_pid,
	.open = open_process_filter,
	.take_record = take_record,
	.take_sample = take_sample,
};

static bool has_images(const struct stage_context *context)
{
	return *context->settings->images;
}

static int open_image_filter(struct stage *stage)
{
	return open_with(stage, filter_by_images(stage->context->settings->images));
}

const struct stage_ops image_filter_stage = {
	.is_needed = has_images,
	.open = open_image_filter,
	.take_record = take_record,
	.take_sample = take_sample,
};
