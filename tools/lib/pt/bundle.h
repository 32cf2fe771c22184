/* SPDX-License-Identifier: GPL-2.0 */
/*
 * An Intel PT trace bundle, as LLDB writes it: trace.json and the traces and
 * binaries that it names. op_profile_open() opens one, and leaves it in
 * profile->bundle; decode.h gives a thread's instructions.
 */
#ifndef OPROFILE_LIB_PT_BUNDLE_H
#define OPROFILE_LIB_PT_BUNDLE_H

#include "tools/lib/tasks/tasks.h"

#define OP_PT_TYPE		"intel-pt"
#define OP_PT_DESCRIPTION	"trace.json"
#define OP_PT_INTEL		"GenuineIntel"
#define OP_PT_OTHER_VENDOR	"unknown"

/* Mapped read-only. */
struct op_pt_file {
	const char *path;		/* NULL where the bundle names none */
	const char *field;		/* the JSON path that names it */
	const uint8_t *data;
	size_t size;
};

/* From one PSB packet to the next. */
struct op_pt_block {
	size_t offset, size;
	uint64_t tsc, ip;
	bool has_tsc;
	bool has_ip;			/* tracing is on where it starts */
	const struct op_pt_execution *owner;	/* in a CPU's trace; NULL if unattributed */
};

struct op_pt_trace {
	struct op_pt_file file;

	OP_VEC(struct op_pt_block) blocks;
};

/* A time for which one thread stayed on one CPU. */
struct op_pt_execution {
	uint64_t end, start;		/* TSCs; a missing switch leaves a bound */
	bool has_start, has_end;	/* the switch was recorded */
	uint32_t pid, tid;
	const struct op_pt_cpu *cpu;
	size_t first_switch, last_switch;	/* the records that bound it */

	OP_VEC(const struct op_pt_block *) blocks;
};

struct op_pt_switch {
	uint64_t tsc;
	uint32_t pid, tid;
	bool out;
	size_t offset, size;		/* in its file */
};

struct op_pt_cpu {
	uint32_t id;
	struct op_pt_trace trace;
	struct op_pt_file switch_file;

	OP_VEC(struct op_pt_switch) switches;
	OP_VEC(struct op_pt_execution) executions;	/* in time order */
};

struct op_pt_module {
	const char *field;		/* its JSON path */
	const char *system_path;
	const char *file;		/* where it should be on this machine, or NULL */
	bool is_copy;			/* the bundle gave that as "file" */
	const char *uuid;		/* or NULL */
	struct op_build_id build_id;
	uint64_t load_address;		/* where its lowest address went */
	struct op_image *image;
};

struct op_pt_process {
	uint32_t pid;
	const char *triple;		/* or NULL */

	OP_VEC(struct op_pt_module) modules;
	const struct op_process *space;	/* for op_profile_resolve() */
	struct pt_image *code;		/* the same, for libipt */
};

struct op_pt_thread {
	uint32_t tid;
	size_t index;			/* in the bundle's threads */
	const struct op_pt_process *process;
	struct op_pt_trace trace;	/* without a path where CPUs were traced */

	OP_VEC(const struct op_pt_execution *) executions;	/* in time order */
};

struct op_pt_model {
	bool is_intel;			/* else it gets no errata */
	uint16_t family;
	uint8_t model, stepping;
};

/* How perf turns the TSC into nanoseconds. */
struct op_pt_clock {
	uint64_t zero;
	uint32_t multiplier;		/* 0 where the bundle has no conversion */
	uint32_t shift;
};

/* Strings are in the recording's pool. */
struct op_pt_bundle {
	struct op_recording *recording;
	struct op_pt_model model;
	struct op_pt_clock clock;
	bool per_cpu;			/* context switches give the threads their traces */
	bool kernel;			/* one process, with a thread for each CPU */

	OP_VEC(struct op_pt_process *) processes;
	OP_VEC(struct op_pt_thread *) threads;
	OP_VEC(struct op_pt_cpu *) cpus;
	struct op_hash processes_by_pid, threads_by_tid;

	/* Of a per-CPU bundle, whatever the process. */
	uint64_t executions, blocks, unattributed_blocks;
	double correlation_seconds;

	struct pt_config *config;	/* the CPU and its errata; no trace */
	struct pt_image_section_cache *sections;
};

/* Whether @path is a bundle's folder or description, and not a perf.data. */
bool op_pt_is_bundle(const char *path);
/* Maps the bundle's modules into @tasks, which outlives it. NULL and @error on failure. */
struct op_pt_bundle *op_pt_open(const char *path, struct op_tasks *tasks, struct op_error *error);
void op_pt_close(struct op_pt_bundle *bundle);

static inline bool op_pt_is_traced(const struct op_pt_bundle *bundle,
				   const struct op_pt_thread *thread)
{
	return bundle->per_cpu || thread->trace.file.path;
}

/* The bytes of @process from @ip to the end of their mapping; empty if there are none. */
struct op_cursor op_pt_code(const struct op_pt_process *process, uint64_t ip);

/* The rest is shared within this folder. Calls that give an int give 0, or -1 and @error. */

int op_pt_read_description(struct op_pt_bundle *bundle, const char *path, struct op_error *error);
struct op_pt_thread *op_pt_add_thread(struct op_pt_bundle *bundle,
				      const struct op_pt_process *process, uint32_t tid);
int op_pt_map_modules(struct op_pt_process *process, struct op_tasks *tasks,
		      struct op_error *error);
/* Finds the executions, and gives each its blocks and each thread its executions. */
int op_pt_correlate(struct op_pt_bundle *bundle, struct op_error *error);

/* These need libipt, as decode.h does. Without it, absent.c stands in and op_pt_start() fails. */
int op_pt_start(struct op_pt_bundle *bundle, struct op_error *error);
/* False if libipt does not know the bundle's model. */
bool op_pt_apply_errata(struct op_pt_bundle *bundle);
void op_pt_share_code(struct op_pt_bundle *bundle, struct op_pt_process *process);
void op_pt_split(const struct op_pt_bundle *bundle, struct op_pt_trace *trace);
void op_pt_stop(struct op_pt_bundle *bundle);

#endif /* OPROFILE_LIB_PT_BUNDLE_H */
