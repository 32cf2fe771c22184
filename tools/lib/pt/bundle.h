/* SPDX-License-Identifier: GPL-2.0 */
/*
 * An Intel PT trace bundle, as LLDB writes it: trace.json and the traces and
 * binaries that it names. op_profile_open() opens one, and leaves it in
 * profile->bundle; decode.h gives a thread's instructions.
 */
#ifndef OPROFILE_LIB_PT_BUNDLE_H
#define OPROFILE_LIB_PT_BUNDLE_H

#include "tools/lib/pt/item.h"
#include "tools/lib/tasks/tasks.h"

#define OP_PT_TYPE		"intel-pt"
#define OP_PT_DESCRIPTION	"trace.json"
#define OP_PT_INTEL		"GenuineIntel"
#define OP_PT_OTHER_VENDOR	"unknown"

/* A file of the bundle, mapped read-only. */
struct op_pt_file {
	const char *path;		/* NULL where the bundle names none */
	const char *field;		/* the JSON path that names it */
	const uint8_t *data;
	size_t size;
};

/* The part of a trace from one PSB (synchronization) packet to the next. */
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

/* A span of time during which one thread ran on one CPU without a switch. */
struct op_pt_execution {
	uint64_t end, start;		/* TSCs; only a bound if the switch is missing */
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

/* One of a process's "modules" in trace.json: a program or a library. */
struct op_pt_module {
	const char *field;		/* its JSON path */
	const char *system_path;
	const char *file;		/* the expected path on this machine, or NULL */
	bool is_copy;			/* the bundle gave that as "file" */
	const char *uuid;		/* or NULL */
	struct op_build_id build_id;
	uint64_t load_address;		/* the run-time address of its lowest segment */
	struct op_image *image;
};

struct op_pt_process {
	uint32_t pid;
	const char *triple;		/* or NULL */

	OP_VEC(struct op_pt_module) modules;
	const struct op_process *space;	/* for op_profile_resolve() */
	struct pt_image *code;		/* the same address space, for libipt */
};

struct op_pt_thread {
	uint32_t tid;
	size_t index;			/* in the bundle's threads */
	const struct op_pt_process *process;
	struct op_pt_trace trace;	/* its path is NULL in a per-CPU bundle */

	OP_VEC(const struct op_pt_execution *) executions;	/* in time order */
};

struct op_pt_model {
	bool is_intel;			/* errata apply only to Intel's CPUs */
	uint16_t family;
	uint8_t model, stepping;
};

/* How perf turns the TSC into nanoseconds. */
struct op_pt_clock {
	uint64_t zero;
	uint32_t multiplier;		/* 0 where the bundle has no conversion */
	uint32_t shift;
};

/* Returns 0 if the time is not known. */
static inline uint64_t op_pt_nanoseconds(const struct op_pt_clock *clock, uint64_t tsc)
{
	uint64_t fraction = tsc & ((1ULL << clock->shift) - 1);

	if (!clock->multiplier || tsc == OP_PT_NO_TSC)
		return 0;
	return clock->zero + (tsc >> clock->shift) * clock->multiplier +
	       (fraction * clock->multiplier >> clock->shift);
}

/* Strings are in the recording's pool. */
struct op_pt_bundle {
	struct op_recording *recording;
	struct op_pt_model model;
	struct op_pt_clock clock;
	bool per_cpu;			/* CPUs were traced, not single threads */
	bool kernel;			/* a kernel trace: one process, a thread per CPU */

	OP_VEC(struct op_pt_process *) processes;
	OP_VEC(struct op_pt_thread *) threads;
	OP_VEC(struct op_pt_cpu *) cpus;
	struct op_hash processes_by_pid, threads_by_tid;

	/* Statistics of a per-CPU bundle, over all processes. */
	uint64_t executions, blocks, unattributed_blocks;
	double correlation_seconds;

	struct pt_config *config;	/* the CPU and its errata; no trace */
	struct pt_image_section_cache *sections;
};

/* Whether @path is a bundle's directory or its trace.json, rather than a perf.data. */
bool op_pt_is_bundle(const char *path);
/*
 * Opens a bundle and adds its processes and their maps to @tasks, which must outlive
 * it. Returns NULL and sets @error on failure.
 */
struct op_pt_bundle *op_pt_open(const char *path, struct op_tasks *tasks, struct op_error *error);
void op_pt_close(struct op_pt_bundle *bundle);

static inline bool op_pt_is_traced(const struct op_pt_bundle *bundle,
				   const struct op_pt_thread *thread)
{
	return bundle->per_cpu || thread->trace.file.path;
}

/* The bytes of @process from @ip to the end of their mapping; empty if there are none. */
struct op_cursor op_pt_code(const struct op_pt_process *process, uint64_t ip);

/*
 * The rest is private to this directory: the steps of op_pt_open(), in description.c,
 * modules.c and executions.c. Those that return an int return 0, or -1 with @error
 * set.
 */

int op_pt_read_description(struct op_pt_bundle *bundle, const char *path, struct op_error *error);
struct op_pt_thread *op_pt_add_thread(struct op_pt_bundle *bundle,
				      const struct op_pt_process *process, uint32_t tid);
int op_pt_map_modules(struct op_pt_process *process, struct op_tasks *tasks,
		      struct op_error *error);
/*
 * Finds the executions in the context switches, and assigns blocks to executions and
 * executions to threads.
 */
int op_pt_correlate(struct op_pt_bundle *bundle, struct op_error *error);

/* These need libipt, as decode.h does. Without it, no_libipt.c makes op_pt_start() fail. */
int op_pt_start(struct op_pt_bundle *bundle, struct op_error *error);
/* Selects the errata of the bundle's CPU model; false if libipt does not know the model. */
bool op_pt_apply_errata(struct op_pt_bundle *bundle);
void op_pt_share_code(struct op_pt_bundle *bundle, struct op_pt_process *process);
void op_pt_split(const struct op_pt_bundle *bundle, struct op_pt_trace *trace);
void op_pt_stop(struct op_pt_bundle *bundle);

#endif /* OPROFILE_LIB_PT_BUNDLE_H */
