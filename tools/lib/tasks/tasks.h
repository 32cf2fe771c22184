/* SPDX-License-Identifier: GPL-2.0 */
/* The recorded machine's threads, processes and kernel maps, as of the current record. */
#ifndef OPROFILE_LIB_TASKS_TASKS_H
#define OPROFILE_LIB_TASKS_TASKS_H

#include "tools/lib/symbols/image.h"
#include "tools/lib/tasks/maps.h"

/* Samples can follow an exit, so a thread is kept until this many more have exited. */
#define OP_EXITS_REMEMBERED	2048
/* The processes that died last also keep their maps, up to this many in all. */
#define OP_DEAD_MAPS_REMEMBERED	65536
/* Limits the memory for the maps of all processes together, to 640 MiB. */
#define OP_MAX_MAPS		8388608

/*
 * Do not keep pointers to threads or processes: the next record may free them, and a
 * task that reuses a pid or tid reuses the structure. Their strings can be kept and
 * compared as pointers, since they are in the recording's pool.
 */
struct op_process {
	uint32_t pid;
	struct op_maps *maps;
	struct op_image *executable;	/* NULL in a kernel thread, or if unknown */
	struct op_map executable_map;	/* the first map of that file, even if since replaced */
	bool is_android_app;		/* it has no executable, and goes by its name */
	struct op_jit *jit;		/* NULL unless it can have generated code */
	const char *comm;		/* of its main thread, or NULL */
	size_t threads, live_threads;	/* the first includes those that have exited */
};

struct op_thread {
	uint32_t tid;
	const char *comm;		/* NULL if never recorded */
	struct op_process *process;
	uint64_t exit_number;		/* its place among all exits, from 1; 0 while alive */
};

struct op_exit {
	uint32_t tid;
	uint32_t maps;			/* of its process, if this was the last thread */
};

struct op_tasks {
	struct op_images *images;
	bool keep_maps_on_exec;
	struct op_hash threads, processes;
	struct op_hash unmoved_maps;	/* the results of op_unmoved_map() */
	struct op_thread *last;
	struct op_map kernel;		/* empty until one is recorded */
	struct op_maps *modules;	/* code that has gone leaves a map of the unknown image */
	uint64_t time;			/* of the current record */
	size_t map_count;		/* in all processes; shared ones count once */
	uint64_t version;		/* the newest version of any struct op_maps */
	uint64_t kernel_version;
	uint64_t exits;
	uint64_t exits_released;	/* the exits up to this one hold no maps any more */
	size_t dead_maps;		/* the maps that the later ones hold */
	struct op_exit exited[OP_EXITS_REMEMBERED];	/* a ring of the last exits */
};

void op_tasks_init(struct op_tasks *tasks, struct op_images *images, bool keep_maps_on_exec);
/* The slow path of op_tasks_apply(). */
void op_tasks_update(struct op_tasks *tasks, struct op_record *record);
void op_tasks_free(struct op_tasks *tasks);

/* Updates the tasks for one record, and sets record->thread if the record names a task. */
static inline void op_tasks_apply(struct op_tasks *tasks, struct op_record *record)
{
	struct op_thread *last = tasks->last;

	tasks->time = record->time;
	if (record->type == PERF_RECORD_SAMPLE && last && last->tid == record->tid &&
	    last->process->pid == record->pid)
		record->thread = last;
	else
		op_tasks_update(tasks, record);
}

/* What reports call the application: the executable, or else the process's name. */
static inline const char *op_process_app(const struct op_process *process, bool whole_path)
{
	if (process->executable)
		return whole_path ? process->executable->path : process->executable->name;
	return process->comm ?: "[unknown]";
}

#endif /* OPROFILE_LIB_TASKS_TASKS_H */
