// SPDX-License-Identifier: GPL-2.0
/*
 * A log of mappings, execs and forks for each process.
 *
 * The stream is not in time order: a round has all its side-band before its samples. So when a
 * sample arrives, its process may already have replaced the code or exited. Each change is
 * therefore kept with its time until it is settled, which means that no sample still to come
 * can be older.
 */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "tools/common/record_build.h"
#include "tools/device/unwind/code_history.h"

#define BUCKETS		256
/* Past this, new mappings are not logged, and the stacks of their processes stay copies. */
#define MAX_CHANGES	24576
/* Tidying reads the whole log, so it waits for this many changes. */
#define TIDY_AFTER	512
/* A process is a copy of its parent, which may be a copy of its own, and so on. */
#define MAX_FORK_DEPTH	32

enum change_kind {
	MAPPED,
	EMPTIED,	/* older mappings are gone, or are no longer known */
	FORKED,		/* instead of older mappings, the parent's at this time apply */
};

struct change {
	struct change *older;
	enum change_kind kind;
	uint32_t parent;
	uint64_t replaced;		/* when a later mapping covered this one, or 0 */
	struct code_mapping mapping;	/* in the other kinds, only its time is set */
};

struct process {
	struct process *next;
	uint32_t pid;
	uint64_t exited;		/* when its main thread did, or 0 */
	struct change *newest;
};

static struct process *buckets[BUCKETS];
static unsigned int change_count, changes_since_tidying;
/* The time of the newest change, now and at the end of the previous round. */
static uint64_t newest_time, settled_time;

static struct process *find_process(uint32_t pid)
{
	struct process *process = buckets[pid % BUCKETS];

	while (process && process->pid != pid)
		process = process->next;
	return process;
}

static struct process *get_process(uint32_t pid)
{
	struct process *process = find_process(pid);

	if (process)
		return process;
	process = calloc(1, sizeof(*process));
	if (process) {
		process->pid = pid;
		process->next = buckets[pid % BUCKETS];
		buckets[pid % BUCKETS] = process;
	}
	return process;
}

/* Inserts a copy of @wanted at @link. Returns it, or NULL without memory. */
static struct change *insert(struct change **link, const struct change *wanted)
{
	struct change *change = malloc(sizeof(*change));

	if (!change)
		return NULL;
	*change = *wanted;
	change->older = *link;
	*link = change;
	if (change->kind == MAPPED)
		code_file_hold(change->mapping.file);
	change_count++;
	return change;
}

static void remove_change(struct change **link)
{
	struct change *change = *link;

	*link = change->older;
	if (change->kind == MAPPED)
		code_file_put(change->mapping.file);
	free(change);
	change_count--;
}

static void remove_from(struct change **link)
{
	while (*link)
		remove_change(link);
}

/* Without memory, the process's log would be wrong from here on, so it is dropped. */
static struct change *log_change(uint32_t pid, const struct change *wanted)
{
	struct process *process = get_process(pid);
	struct change **link, *change;

	if (!process)
		return NULL;
	for (link = &process->newest; *link && (*link)->mapping.time > wanted->mapping.time;)
		link = &(*link)->older;
	change = insert(link, wanted);
	if (!change)
		remove_from(&process->newest);
	if (wanted->kind != MAPPED && process->exited < wanted->mapping.time)
		process->exited = 0;
	changes_since_tidying++;
	return change;
}

static void mark_replaced(const struct change *change)
{
	const struct code_mapping *new = &change->mapping;

	for (struct change *older = change->older; older && older->kind == MAPPED;
	     older = older->older) {
		const struct code_mapping *old = &older->mapping;

		if (old->start < new->start || old->start + old->length > new->start + new->length)
			continue;
		older->replaced = older->replaced ?: new->time;
		/* That mapping has itself marked all the older ones that this one covers. */
		if (old->length == new->length)
			break;
	}
}

static void log_mapping(const struct op_mmap2_record *map, uint64_t time)
{
	struct change wanted = { .mapping = { time, map->start, map->length, map->pgoff } };
	const struct process *process = find_process(map->pid);
	struct change *change;

	wanted.mapping.file = change_count < MAX_CHANGES ? code_file_get(map) : NULL;
	if (!wanted.mapping.file) {
		/* This mapping may cover older ones, so those can no longer be trusted. */
		wanted.kind = EMPTIED;
		if (process && process->newest && process->newest->kind != EMPTIED)
			log_change(map->pid, &wanted);
		return;
	}
	change = log_change(map->pid, &wanted);
	code_file_put(wanted.mapping.file);
	if (change)
		mark_replaced(change);
}

/* Walks the mappings that a process had at one time, the newest first, on into its parent's. */
struct mapping_walk {
	const struct change *next;
	uint64_t time;
	unsigned int forks;
};

static struct mapping_walk mappings_of(uint32_t pid, uint64_t time, unsigned int forks)
{
	const struct process *process = forks < MAX_FORK_DEPTH ? find_process(pid) : NULL;

	return (struct mapping_walk){ process ? process->newest : NULL, time, forks };
}

static inline const struct change *next_mapping(struct mapping_walk *walk)
{
	while (walk->next) {
		const struct change *change = walk->next;

		walk->next = change->older;
		if (change->mapping.time > walk->time)
			continue;
		if (change->kind == MAPPED)
			return change;
		if (change->kind == EMPTIED)
			break;
		*walk = mappings_of(change->parent, change->mapping.time, walk->forks + 1);
	}
	return NULL;
}

const struct code_mapping *code_history_find(uint32_t pid, uint64_t time, uint64_t address)
{
	struct mapping_walk walk = mappings_of(pid, time, 0);
	const struct change *change;

	while ((change = next_mapping(&walk))) {
		if (address - change->mapping.start < change->mapping.length)
			return &change->mapping;
	}
	return NULL;
}

/* The link to the newest settled exec or fork, before which nothing matters any more. */
static struct change **settled_start(struct process *process)
{
	struct change **link = &process->newest;

	while (*link && ((*link)->kind == MAPPED || (*link)->mapping.time > settled_time))
		link = &(*link)->older;
	return link;
}

static bool is_gone(const struct process *process)
{
	/* A process outlives its main thread if it has others. */
	return process->exited && process->exited <= settled_time &&
	       kill((pid_t)process->pid, 0) && errno == ESRCH;
}

/* Gives a forked process its own copy of its parent's mappings, so that those can be tidied. */
static void copy_from_parent(struct process *process)
{
	struct change **link = settled_start(process), *fork = *link;
	const struct change *inherited;
	struct mapping_walk walk;

	if (!fork || fork->kind != FORKED)
		return;
	walk = mappings_of(fork->parent, fork->mapping.time, 0);
	fork->kind = EMPTIED;
	while (change_count < MAX_CHANGES && (inherited = next_mapping(&walk))) {
		struct change copy = { .mapping = inherited->mapping };

		copy.mapping.time = fork->mapping.time;
		if (!insert(link, &copy))
			break;
		link = &(*link)->older;
	}
}

static void remove_settled(struct process *process)
{
	remove_from(settled_start(process));
	for (struct change **link = &process->newest; *link;) {
		if ((*link)->replaced && (*link)->replaced <= settled_time)
			remove_change(link);
		else
			link = &(*link)->older;
	}
}

static void remove_process(struct process **link)
{
	struct process *process = *link;

	*link = process->next;
	remove_from(&process->newest);
	free(process);
}

static void tidy(void)
{
	for (unsigned int i = 0; i < BUCKETS; i++) {
		for (struct process *process = buckets[i]; process; process = process->next)
			copy_from_parent(process);
	}
	for (unsigned int i = 0; i < BUCKETS; i++) {
		for (struct process **link = &buckets[i]; *link;) {
			if (is_gone(*link)) {
				remove_process(link);
				continue;
			}
			remove_settled(*link);
			link = &(*link)->next;
		}
	}
	changes_since_tidying = 0;
}

static void note_change(const struct perf_event_header *record)
{
	const struct op_mmap2_record *map = (const void *)record;
	const struct op_comm_record *comm = (const void *)record;
	const struct op_task_record *task = (const void *)record;
	uint64_t time = record_sample_id(record)->time;
	struct process *process;

	if (time > newest_time)
		newest_time = time;
	if (record->type == PERF_RECORD_MMAP2) {
		if (map->pid != OP_KERNEL_PID && map->prot & PROT_EXEC)
			log_mapping(map, time);
	} else if (record->type == PERF_RECORD_COMM) {
		if (record->misc & PERF_RECORD_MISC_COMM_EXEC)
			log_change(comm->pid, &(struct change){ .kind = EMPTIED, .mapping.time = time });
	} else if (task->pid != task->tid) {
		/* A thread shares its process's mappings. */
	} else if (record->type == PERF_RECORD_FORK) {
		log_change(task->pid, &(struct change){
			.kind = FORKED, .parent = task->ppid, .mapping.time = time,
		});
	} else {
		process = get_process(task->pid);
		if (process)
			process->exited = time;
	}
}

void code_history_note(const struct perf_event_header *record)
{
	switch (record->type) {
	case PERF_RECORD_MMAP2:
	case PERF_RECORD_COMM:
	case PERF_RECORD_FORK:
	case PERF_RECORD_EXIT:
		note_change(record);
		break;
	case OP_RECORD_FINISHED_ROUND:
		if (changes_since_tidying >= TIDY_AFTER)
			tidy();
		settled_time = newest_time;
		break;
	default:
		break;
	}
}

void code_history_clear(void)
{
	for (unsigned int i = 0; i < BUCKETS; i++) {
		while (buckets[i])
			remove_process(&buckets[i]);
	}
	newest_time = 0;
	settled_time = 0;
}
