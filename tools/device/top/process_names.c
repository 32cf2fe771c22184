// SPDX-License-Identifier: GPL-2.0
/*
 * A log of each process's names. Records do not arrive in time order, so a sample can come after
 * a later exec or exit of its process. A name is therefore kept for some rounds after its end.
 */
#include <signal.h>
#include <stdlib.h>

#include "tools/common/record_build.h"
#include "tools/device/os/text.h"
#include "tools/device/top/process_names.h"

#define BUCKETS		256
#define ROUNDS_KEPT	3
#define MAX_NAMES	32768
#define MAX_FORK_DEPTH	32

struct name {
	struct name *next;	/* in the bucket, which has the newest first */
	uint64_t time;
	uint32_t pid;
	uint32_t parent;	/* if not 0, the name is the one that this process had at the time */
	uint8_t age;		/* in rounds, up to ROUNDS_KEPT */
	bool is_exit;		/* no name: it marks the exit of the main thread */
	char text[16];
};

static struct name *buckets[BUCKETS];
static unsigned int name_count;

const char *process_name_at(uint32_t pid, uint64_t time)
{
	for (int forks = 0; pid && forks < MAX_FORK_DEPTH; forks++) {
		const struct name *name = buckets[pid % BUCKETS];

		while (name && (name->pid != pid || name->time > time || name->is_exit))
			name = name->next;
		if (!name || !name->parent)
			return name && *name->text ? name->text : NULL;
		pid = name->parent;
		time = name->time;
	}
	return pid ? NULL : "(idle)";
}

static void add_name(struct name wanted, const char *text)
{
	struct name *name = name_count < MAX_NAMES ? malloc(sizeof(*name)) : NULL;
	struct name **link = &buckets[wanted.pid % BUCKETS];

	if (!name)
		return;
	while (*link && (*link)->time > wanted.time)
		link = &(*link)->next;
	wanted.next = *link;
	copy_text(wanted.text, sizeof(wanted.text), text);
	*name = wanted;
	*link = name;
	name_count++;
}

static void remove_names_of(uint32_t pid, struct name **link)
{
	for (struct name *name; (name = *link);) {
		if (name->pid != pid) {
			link = &name->next;
			continue;
		}
		*link = name->next;
		free(name);
		name_count--;
	}
}

/* Gives forked processes their own copy of the name, so that the parent's can be removed. */
static void inherit_names(struct name *name)
{
	for (; name; name = name->next) {
		if (!name->parent || name->age < ROUNDS_KEPT - 1)
			continue;
		copy_text(name->text, sizeof(name->text), process_name_at(name->parent, name->time) ?: "");
		name->parent = 0;
	}
}

static void age_names(struct name **link)
{
	for (struct name *name; (name = *link);) {
		bool settles = name->age < ROUNDS_KEPT && ++name->age == ROUNDS_KEPT;

		/* A process outlives its main thread if it has others. */
		if (name->is_exit && name->age == ROUNDS_KEPT && kill((pid_t)name->pid, 0)) {
			remove_names_of(name->pid, link);
			continue;
		}
		if (settles && !name->is_exit)
			remove_names_of(name->pid, &name->next);
		link = &name->next;
	}
}

void process_names_note(const struct perf_event_header *record)
{
	const struct op_comm_record *comm = (const void *)record;
	const struct op_task_record *task = (const void *)record;
	bool is_exit = record->type == PERF_RECORD_EXIT;

	if (record->type == PERF_RECORD_COMM && comm->pid == comm->tid)
		add_name((struct name){ .pid = comm->pid, .time = record_sample_id(record)->time },
			 comm->name);
	if ((record->type == PERF_RECORD_FORK || is_exit) && task->pid == task->tid)
		add_name((struct name){
			.pid = task->pid, .time = task->time, .parent = is_exit ? 0 : task->ppid,
			.is_exit = is_exit,
		}, "");
	if (record->type != OP_RECORD_FINISHED_ROUND)
		return;
	for (size_t i = 0; i < BUCKETS; i++)
		inherit_names(buckets[i]);
	for (size_t i = 0; i < BUCKETS; i++)
		age_names(&buckets[i]);
}
