// SPDX-License-Identifier: GPL-2.0
/*
 * Two stages that drop the samples of unwanted processes: one for operf's command or --pid, and
 * one for --image. Forks, execs and mappings change whether a process is wanted. Records do not
 * arrive in time order, so recent changes are kept in a list, and each sample is looked up
 * there by its time. Older changes are folded into one bit for each pid, so the list holds no
 * more than the module delivers in a few rounds.
 */
#include <stdlib.h>
#include <string.h>

#include "tools/common/record_build.h"
#include "tools/device/os/message.h"
#include "tools/device/os/process.h"
#include "tools/device/stages/filter.h"

#define PID_LIMIT	(4U << 20)	/* the kernel's PID_MAX_LIMIT */
#define MIN_CAPACITY	256
/* A change can arrive one round late, and the samples that it affects one round after that. */
#define ROUNDS_KEPT	3

/* If two changes have the same time, the kind that is listed later wins. */
enum change_kind { CHANGE_FORK, CHANGE_DROP, CHANGE_KEEP };

struct change {
	uint64_t time;
	uint32_t pid, parent;
	uint8_t kind, age;
	bool is_settled;	/* whether @kept has been worked out */
	bool kept;
};

struct filter {
	const char *images;
	struct change *changes;
	size_t count, capacity;
	bool sorted, has_warned, has_logged;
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

void filter_free(struct filter *filter)
{
	free(filter->changes);
	free(filter);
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

/* A change that came late can alter the result of any fork, so those are worked out anew. */
static void sort_changes(struct filter *filter)
{
	if (filter->sorted || !filter->count)
		return;
	qsort(filter->changes, filter->count, sizeof(struct change), compare_changes);
	for (size_t i = 0; i < filter->count; i++) {
		struct change *change = &filter->changes[i];

		change->is_settled = change->kind != CHANGE_FORK || !change->time;
		change->kept = change->kind == CHANGE_KEEP;
	}
	filter->sorted = true;
}

static struct change *last_change(const struct filter *filter, uint32_t pid, uint64_t time)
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

static bool is_in_bitmap(const struct filter *filter, uint32_t pid)
{
	return filter->kept[pid % PID_LIMIT / 8] >> pid % 8 & 1;
}

/*
 * A child is kept if its parent was when it forked. Every fork on the way up gets the result too,
 * or a long line of descendants would take quadratic time.
 */
static bool settle(const struct filter *filter, struct change *first)
{
	struct change *change;
	uint32_t ancestor = 0;
	bool kept;

	for (change = first; change && !change->is_settled;) {
		ancestor = change->parent;
		change = last_change(filter, ancestor, change->time - 1);
	}
	kept = change ? change->kept : is_in_bitmap(filter, ancestor);
	for (change = first; change && !change->is_settled;) {
		change->kept = kept;
		change->is_settled = true;
		change = last_change(filter, change->parent, change->time - 1);
	}
	return kept;
}

bool filter_keeps(struct filter *filter, uint32_t pid, uint64_t time)
{
	struct change *change;

	sort_changes(filter);
	change = last_change(filter, pid, time);
	if (!change)
		return is_in_bitmap(filter, pid);
	return change->is_settled ? change->kept : settle(filter, change);
}

/* Ages every change by one round, and moves the oldest from the list to the bitmap. */
static void fold_changes(struct filter *filter)
{
	size_t count = filter->count;

	sort_changes(filter);
	for (size_t i = 0; i < count; i++)
		settle(filter, &filter->changes[i]);
	filter->count = 0;
	for (size_t i = 0; i < count; i++) {
		struct change *change = &filter->changes[i];

		if (++change->age >= ROUNDS_KEPT)
			set_kept(filter, change->pid, change->kept);
		else
			filter->changes[filter->count++] = *change;
	}
}

static bool add_change(struct filter *filter, struct change change)
{
	if (filter->count == filter->capacity) {
		size_t capacity = filter->capacity ? 2 * filter->capacity : MIN_CAPACITY;
		struct change *grown = realloc(filter->changes, capacity * sizeof(*grown));

		if (!grown)
			return false;
		filter->changes = grown;
		filter->capacity = capacity;
	}
	filter->changes[filter->count++] = change;
	filter->sorted = false;
	return true;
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

bool filter_observe(struct filter *filter, const struct perf_event_header *record)
{
	const struct op_mmap2_record *map = (const void *)record;
	const struct op_comm_record *comm = (const void *)record;
	const struct op_task_record *task = (const void *)record;

	switch (record->type) {
	case OP_RECORD_FINISHED_ROUND:
		fold_changes(filter);
		break;
	case PERF_RECORD_FORK:
		/* A new thread changes nothing. */
		if (task->pid == task->tid && task->pid != task->ppid)
			return add_change(filter, (struct change){
				.time = task->time, .pid = task->pid, .parent = task->ppid,
				.kind = CHANGE_FORK,
			});
		break;
	case PERF_RECORD_COMM:
		if (filter->images && record->misc & PERF_RECORD_MISC_COMM_EXEC)
			return add_change(filter, (struct change){
				.time = record_sample_id(record)->time, .pid = comm->pid,
				.kind = CHANGE_DROP,
			});
		break;
	case PERF_RECORD_MMAP2:
		if (filter->images && is_listed(filter->images, map->name))
			return add_change(filter, (struct change){
				.time = record_sample_id(record)->time, .pid = map->pid,
				.kind = CHANGE_KEEP,
			});
		break;
	default:
		break;
	}
	return true;
}

static struct filter *process_filter;

void filter_adopt_if_descendant(const struct stage_context *context, uint32_t pid)
{
	if (!process_filter || !process_descends_from((pid_t)pid, context->pid))
		return;
	set_kept(process_filter, pid, true);
	process_filter->sorted = false;
}

static int open_with(struct stage *stage, struct filter *filter)
{
	stage->data = filter;
	stage_want_samples(stage);
	return filter ? 0 : fail("out of memory");
}

static void begin(struct stage *stage)
{
	struct filter *filter = stage->data;

	filter->has_warned = false;
}

/* Without its fork or mapping, a wanted process cannot be told from a stranger. */
static void warn_of_lost_changes(struct stage *stage)
{
	static const char text[] =
		"A process whose fork or mapping record was lost may lack all its samples, because only some processes were kept.";
	struct filter *filter = stage->data;
	union record_buffer note;

	filter->has_warned = true;
	/* With --keep, a recording begins every few seconds, and the log may be on flash. */
	if (!filter->has_logged)
		warn_user("%s", text);
	filter->has_logged = true;
	make_note(&note, OP_NOTE_WARNING, text);
	stage_pass_record(stage, &note.header);
}

static void take_record(struct stage *stage, struct perf_event_header *record)
{
	struct output *output = stage->context->output;
	struct filter *filter = stage->data;

	if (!filter_observe(filter, record) && output->state == OUTPUT_OPEN) {
		fail("there is no memory to follow more processes, so the recording ends here");
		output->state = OUTPUT_FAILED;
	}
	if (record->type == PERF_RECORD_LOST && !filter->has_warned)
		warn_of_lost_changes(stage);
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
	.begin = begin,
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
	.begin = begin,
	.take_record = take_record,
	.take_sample = take_sample,
};
