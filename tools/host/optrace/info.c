// SPDX-License-Identifier: GPL-2.0
/* Keeps the counts of dump info, and derives shares and lists from them. */
#include "tools/host/optrace/info.h"

#include <stdlib.h>

struct thread_info *info_thread(struct info *info, uint32_t tid)
{
	struct thread_info *thread = op_hash_get(&info->by_tid, tid);

	if (thread)
		return thread;
	thread = op_alloc(1, sizeof(*thread));
	op_push(&info->threads) = thread;
	op_hash_put(&info->by_tid, tid, thread);
	*thread = (struct thread_info){
		.tid = tid,
		.pid = OP_NO_TASK,
		.cpu = OP_NO_CPU,
		.number = info->threads.count,
		.traced = true,
	};
	return thread;
}

void count_item(struct kinds *kinds, const char *name)
{
	size_t i = 0;

	while (i < kinds->list.count && strcmp(kinds->list.at[i].name, name))
		i++;
	if (i == kinds->list.count)
		op_push(&kinds->list) = (struct kind){ name };
	kinds->list.at[i].count++;
	kinds->total++;
}

static void free_thread(void *memory)
{
	struct thread_info *thread = memory;

	free(thread->events.list.at);
	free(thread->errors.list.at);
	free(thread);
}

void info_free(struct info *info)
{
	op_hash_clear(&info->by_tid, free_thread);
	free(info->threads.at);
}

static double share(uint64_t part, uint64_t rest)
{
	return part ? (double)part / ((double)part + (double)rest) : 0;
}

/*
 * Our module counts lost samples separately, so its LOST records mean lost side-band
 * records only. A LOST record from perf may stand for records of any type.
 */
static bool counts_losses_apart(const struct info *info)
{
	return op_recording_note(&info->profile->recording, OP_NOTE_BACKEND);
}

double lost_share(const struct info *info)
{
	uint64_t lost = info->counts.lost_samples;

	/* Take the larger count, not the sum, since perf can report one loss in both. */
	if (!counts_losses_apart(info) && info->counts.lost_records > lost)
		lost = info->counts.lost_records;
	return share(lost, info->counts.samples);
}

double lost_records_share(const struct info *info)
{
	return counts_losses_apart(info) ? share(info->counts.lost_records, info->other_records) : 0;
}

double unresolved_share(const struct info *info)
{
	return share(info->counts.unresolved, info->counts.samples - info->counts.unresolved);
}

static void add_string(struct string_set *set, const char *string)
{
	for (size_t i = 0; i < set->list.count; i++) {
		if (set->list.at[i] == string)
			return;
	}
	op_push(&set->list) = string;
}

struct string_set notes_of(const struct info *info, const char *key)
{
	const struct op_recording *recording = &info->profile->recording;
	struct string_set values = {};

	for (size_t i = 0; i < recording->notes.count; i++) {
		if (!strcmp(recording->notes.at[i].key, key))
			add_string(&values, recording->notes.at[i].value);
	}
	return values;
}

struct string_set images_in_state(const struct info *info, enum op_image_state state)
{
	const struct op_images *images = &info->profile->images;
	struct string_set paths = {};

	for (size_t i = 0; i < images->all.count; i++) {
		const struct op_image *image = images->all.at[i];

		if (image->state == state && image->kind != OP_IMAGE_ANONYMOUS &&
		    image->kind != OP_IMAGE_SPECIAL)
			add_string(&paths, image->path);
	}
	return paths;
}
