// SPDX-License-Identifier: GPL-2.0
/* Applies fork, exec, exit and mapping records to the threads and processes. */
#include "tools/lib/tasks/tasks.h"

#include <stdlib.h>

#include "tools/lib/symbols/module_symbols.h"

#define COMM_LENGTH	15

static struct op_process *get_process(struct op_tasks *tasks, uint32_t pid)
{
	struct op_process *process = op_hash_get(&tasks->processes, pid);

	if (!process) {
		process = op_alloc(1, sizeof(*process));
		process->pid = pid;
		if (!pid)
			process->comm = op_intern(&tasks->images->recording->strings, "swapper");
		op_hash_put(&tasks->processes, pid, process);
	}
	return process;
}

static void assign_maps(struct op_tasks *tasks, struct op_process *process, struct op_maps *other)
{
	tasks->map_count += op_maps_assign(&process->maps, other);
	process->jit = NULL;
}

static void free_process(void *memory)
{
	struct op_process *process = memory;

	op_maps_assign(&process->maps, NULL);
	free(process);
}

static void leave_process(struct op_tasks *tasks, const struct op_thread *thread)
{
	struct op_process *process = thread->process;

	if (!process)
		return;
	process->live_threads -= !thread->exit_number;
	if (--process->threads || !thread->exit_number)
		return;
	op_hash_remove(&tasks->processes, process->pid);
	assign_maps(tasks, process, NULL);
	free(process);
}

static struct op_thread *get_thread(struct op_tasks *tasks, uint32_t pid, uint32_t tid)
{
	struct op_thread *thread = tasks->last;

	if (!thread || thread->tid != tid)
		thread = op_hash_get(&tasks->threads, tid);
	if (!thread) {
		thread = op_alloc(1, sizeof(*thread));
		thread->tid = tid;
		op_hash_put(&tasks->threads, tid, thread);
	}
	if (!thread->process || thread->process->pid != pid) {
		leave_process(tasks, thread);
		thread->process = get_process(tasks, pid);
		thread->process->threads++;
		thread->process->live_threads += !thread->exit_number;
		thread->comm = thread->process->comm;
	}
	tasks->last = thread;
	return thread;
}

static void revive(struct op_thread *thread)
{
	thread->process->live_threads += !!thread->exit_number;
	thread->exit_number = 0;
}

static void apply_fork(struct op_tasks *tasks, const struct op_record *record)
{
	const struct op_thread *parent = op_hash_get(&tasks->threads, record->parent.tid);
	struct op_process *process = record->thread->process, *origin, unknown = {};

	revive(record->thread);
	/*
	 * perf makes up a fork record for each task that existed before it started.
	 * Such a task inherits nothing: its own name and maps follow.
	 */
	if (record->misc & PERF_RECORD_MISC_FORK_EXEC)
		return;
	origin = op_hash_get(&tasks->processes, record->parent.pid) ?: &unknown;
	record->thread->comm = parent ? parent->comm : origin->comm;
	if (process == origin || record->pid != record->tid)
		return;
	assign_maps(tasks, process, origin->maps);
	if (origin->jit)
		process->jit = op_jit_new(&tasks->images->jits, process->pid, origin->jit,
					  record->time);
	process->executable = origin->executable;
	process->is_android_app = origin->is_android_app;
	process->executable_map = origin->executable_map;
	process->comm = record->thread->comm;
}

/* The entry of the exit with this number, counted from 1. */
static struct op_exit *exit_entry(struct op_tasks *tasks, uint64_t number)
{
	return &tasks->exited[number % OP_EXITS_REMEMBERED];
}

/* The thread of that exit; NULL if its tid has been used again since. */
static struct op_thread *exited_thread(struct op_tasks *tasks, uint64_t number)
{
	struct op_thread *thread = op_hash_get(&tasks->threads, exit_entry(tasks, number)->tid);

	return thread && thread->exit_number == number ? thread : NULL;
}

static void release_oldest_dead_maps(struct op_tasks *tasks)
{
	uint64_t number = ++tasks->exits_released;
	const struct op_thread *thread = exited_thread(tasks, number);
	size_t maps = exit_entry(tasks, number)->maps;

	tasks->dead_maps -= maps;
	if (maps && thread && !thread->process->live_threads)
		assign_maps(tasks, thread->process, NULL);
}

static void forget_exit(struct op_tasks *tasks, uint64_t number)
{
	struct op_thread *thread = exited_thread(tasks, number);

	if (tasks->exits_released < number)
		release_oldest_dead_maps(tasks);
	if (!thread)
		return;
	leave_process(tasks, thread);
	op_hash_remove(&tasks->threads, thread->tid);
	free(thread);
}

static void apply_exit(struct op_tasks *tasks, struct op_thread *thread)
{
	struct op_process *process = thread->process;
	size_t maps;

	process->live_threads -= !thread->exit_number;
	thread->exit_number = ++tasks->exits;
	if (tasks->exits > OP_EXITS_REMEMBERED)
		forget_exit(tasks, tasks->exits - OP_EXITS_REMEMBERED);
	maps = process->live_threads ? 0 : op_maps_count(process->maps);
	while (tasks->dead_maps && tasks->dead_maps + maps > OP_DEAD_MAPS_REMEMBERED)
		release_oldest_dead_maps(tasks);
	tasks->dead_maps += maps;
	*exit_entry(tasks, tasks->exits) = (struct op_exit){ thread->tid, maps };
}

/*
 * The kernel keeps 15 bytes of a name, and Android gives it the last ones of the
 * package's. simpleperf records the whole name of the package that it profiled.
 */
static const char *whole_name(const struct op_recording *recording, const char *comm)
{
	const char *package;

	if (strlen(comm) != COMM_LENGTH || !recording->features[OP_FEATURE_SIMPLEPERF_META].at)
		return comm;
	package = op_recording_note(recording, "app_package_name");
	return package && op_ends_with(package, comm) ? package : comm;
}

static void apply_comm(struct op_tasks *tasks, const struct op_record *record)
{
	struct op_process *process = record->thread->process;
	bool exec = record->misc & PERF_RECORD_MISC_COMM_EXEC;
	/*
	 * Kernels before 3.16 and simpleperf do not flag an exec, so any new name may
	 * be one.
	 */
	bool may_be_exec = record->event && !record->event->attr.comm_exec &&
			   !record->event->backend;
	const char *comm = op_intern(&tasks->images->recording->strings, record->comm);
	const char *name = whole_name(tasks->images->recording, comm);

	if (record->pid == record->tid) {
		if (exec || (may_be_exec && name != process->comm))
			process->executable = NULL;
		process->is_android_app &= !exec;
		process->comm = name;
	}
	if (exec && !tasks->keep_maps_on_exec)
		assign_maps(tasks, process, NULL);
	record->thread->comm = comm;
	/*
	 * When another thread calls exec, the main thread exits and the caller takes
	 * over its tid. So a tid that gets a name is alive, even after an exit record.
	 */
	revive(record->thread);
}

/*
 * The first file that a process maps is taken for its executable. That holds after an
 * exec, but the maps of a process that was already running may start with a library or
 * a data file, so those are ruled out.
 */
static bool may_be_executable(const struct op_record *record, const struct op_image *image)
{
	static const char *const others[] = { ".so",  ".oat", ".odex", ".vdex",
					      ".dex", ".jar", ".apk" };

	if (image->kind != OP_IMAGE_FILE || record->misc & PERF_RECORD_MISC_MMAP_DATA ||
	    record->mapping.prot & OP_PROT_JIT_SYMBOLS ||
	    op_starts_with(image->path, "/dev/") || strstr(image->name, ".so."))
		return false;
	for (size_t i = 0; i < OP_COUNT(others); i++) {
		if (op_ends_with(image->name, others[i]))
			return false;
	}
	return true;
}

/*
 * Android forks every application from one running program, app_process. So that
 * program names none of them, and neither does a file that they map afterwards.
 */
static bool is_android_runtime(const struct op_image *image)
{
	return op_starts_with(image->path, "/system/bin/app_process");
}

static void choose_executable(struct op_process *process, const struct op_record *record,
			      struct op_image *image)
{
	if (is_android_runtime(image)) {
		process->is_android_app = true;
		process->executable = NULL;
	} else if (!process->executable && !process->is_android_app &&
		   may_be_executable(record, image)) {
		process->executable = image;
	}
}

static void apply_kernel_map(struct op_tasks *tasks, struct op_map *map)
{
	struct op_image *image = map->image;

	tasks->kernel_version = ++tasks->version;
	if (image->kind != OP_IMAGE_KERNEL) {
		op_maps_insert(&tasks->modules, map, tasks->version);
		return;
	}
	/*
	 * pgoff is the anchor's address. simpleperf leaves it 0, and starts the map at
	 * the anchor.
	 */
	map->pgoff = image->anchor[0] ? (map->pgoff ?: map->start) & ~1ULL : 0;
	image->anchor_address = image->anchor_address ?: map->pgoff;
	tasks->images->kernel = image;
	tasks->kernel = *map;
}

/* Call it before @map is inserted. Most maps have nothing to do with generated code. */
static void note_generated_code(struct op_tasks *tasks, struct op_process *process,
				const struct op_record *record, struct op_map *map)
{
	bool is_dump = op_jit_is_dump_path(map->image->path);
	const struct op_map *old;

	if (!is_dump && (map->image->kind != OP_IMAGE_ANONYMOUS || !map->image->pid))
		return;
	if (!process->jit)
		process->jit = op_jit_new(&tasks->images->jits, process->pid, NULL, 0);
	if (is_dump)
		op_jit_announce_dump(process->jit, map->image->path);
	/* mprotect() reports memory again, and the code in it may be inherited. */
	old = op_maps_from(process->maps, map->start);
	map->since = old && old->start < map->end && old->image->pid ? old->since : record->time;
}

static void apply_mapping(struct op_tasks *tasks, const struct op_record *record)
{
	const struct op_mapping *mapping = &record->mapping;
	struct op_map map = {
		.start = mapping->start,
		.end = op_add_capped(mapping->start, mapping->length),
		.pgoff = mapping->pgoff,
		.prot = mapping->prot,
		.image = op_images_get(tasks->images, record),
	};
	struct op_process *process;
	bool had_executable;

	if (op_record_mode(record) == PERF_RECORD_MISC_KERNEL) {
		op_module_note_mapping(tasks->images, map.image, record);
		apply_kernel_map(tasks, &map);
		return;
	}
	/*
	 * Ignore the maps of a virtual machine: they are not in the host process's
	 * address space.
	 */
	if (!record->thread || op_record_mode(record) > PERF_RECORD_MISC_USER)
		return;
	/* Old kernels give the vdso's address as its offset. */
	if (map.image->kind == OP_IMAGE_VDSO)
		map.pgoff = 0;
	process = record->thread->process;
	had_executable = process->executable;
	note_generated_code(tasks, process, record, &map);
	tasks->map_count += op_maps_insert(&process->maps, &map, ++tasks->version);
	choose_executable(process, record, map.image);
	if (process->executable == map.image && !had_executable)
		process->executable_map = map;
}

static void apply_kernel_symbol(struct op_tasks *tasks, const struct op_kernel_symbol *symbol)
{
	struct op_map map = { symbol->start, op_add_capped(symbol->start, symbol->length) };

	map.image = symbol->removed ? tasks->images->unknown :
				      op_images_kernel_symbol(tasks->images, symbol);
	apply_kernel_map(tasks, &map);
}

static void forget_everything(struct op_tasks *tasks)
{
	for (size_t i = 0; i < tasks->processes.capacity; i++) {
		struct op_process *process = tasks->processes.slots[i].value;

		if (!process || !process->pid)
			continue;
		assign_maps(tasks, process, NULL);
		process->executable = NULL;
		process->is_android_app = false;
		process->comm = NULL;
	}
	for (size_t i = 0; i < tasks->threads.capacity; i++) {
		struct op_thread *thread = tasks->threads.slots[i].value;

		if (thread)
			thread->comm = thread->process->comm;
	}
	op_maps_assign(&tasks->modules, NULL);
	tasks->images->all_modules_are_mapped = false;
	tasks->kernel = (struct op_map){ .image = tasks->images->kernel };
	tasks->kernel_version = ++tasks->version;
}

void op_tasks_init(struct op_tasks *tasks, struct op_images *images, bool keep_maps_on_exec)
{
	tasks->images = images;
	tasks->keep_maps_on_exec = keep_maps_on_exec;
	forget_everything(tasks);
}

void op_tasks_update(struct op_tasks *tasks, struct op_record *record)
{
	if (record->type == PERF_RECORD_SAMPLE || record->pid != OP_NO_TASK)
		record->thread = get_thread(tasks, record->pid, record->tid);

	if (record->type == PERF_RECORD_MMAP || record->type == PERF_RECORD_MMAP2)
		apply_mapping(tasks, record);
	else if (record->type == PERF_RECORD_COMM && record->thread)
		apply_comm(tasks, record);
	else if (record->type == PERF_RECORD_FORK && record->thread)
		apply_fork(tasks, record);
	else if (record->type == PERF_RECORD_EXIT && record->thread && !tasks->keep_maps_on_exec)
		apply_exit(tasks, record->thread);
	else if (record->type == PERF_RECORD_KSYMBOL)
		apply_kernel_symbol(tasks, &record->symbol);
	else if (record->type == OP_RECORD_NEW_STREAM)
		forget_everything(tasks);
}

void op_tasks_free(struct op_tasks *tasks)
{
	op_hash_clear(&tasks->threads, free);
	op_hash_clear(&tasks->unmoved_maps, free);
	op_hash_clear(&tasks->processes, free_process);
	op_maps_assign(&tasks->modules, NULL);
}
