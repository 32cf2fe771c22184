// SPDX-License-Identifier: GPL-2.0
/*
 * Stage: on a kernel where neither the module nor perf events report new mappings, reads the
 * name and mappings of each sampled process from /proc, and inserts them before its sample.
 */
#include <fcntl.h>
#include <string.h>

#include "tools/device/os/clock.h"
#include "tools/device/os/files.h"
#include "tools/device/os/proc_maps.h"
#include "tools/device/os/text.h"
#include "tools/device/stages/filter.h"
#include "tools/device/stages/stage.h"

#define KNOWN_PROCESSES		1024
#define RESCAN_INTERVAL		(500 * NS_PER_MS)

static struct process {
	uint32_t pid, hash;
	uint64_t executed, scanned, written;	/* times of the last exec, scan and insertion */
} processes[KNOWN_PROCESSES];

static struct process *find_process(uint32_t pid)
{
	struct process *process = &processes[pid % KNOWN_PROCESSES];

	if (process->pid != pid)
		*process = (struct process){ .pid = pid };
	return process;
}

static bool scan_is_due(const struct op_sample_record *sample)
{
	const struct process *process = find_process(sample->pid);

	/*
	 * Scan on the first sample after an exec, and then at intervals. Also scan for a sample
	 * that is older than the mappings last inserted, as one from another CPU can be:
	 * readers would not apply those mappings to it.
	 */
	return sample->pid && sample->time > process->executed &&
	       (!process->scanned || sample->time < process->written ||
		sample->time > process->scanned + RESCAN_INTERVAL);
}

static uint32_t hash_maps(FILE *maps)
{
	struct proc_map map;
	uint32_t hash = 1;

	while (proc_maps_next(maps, &map))
		hash = hash_bytes(hash, &map, offsetof(struct proc_map, name));
	return hash;
}

static void add_process_name(struct stage *stage, const struct op_sample_id *where)
{
	union record_buffer record;
	char path[32], name[32];

	snprintf(path, sizeof(path), "/proc/%u/comm", where->pid);
	if (read_file(AT_FDCWD, path, name, sizeof(name)) <= 0)
		return;
	make_comm(&record, where, trim(name));
	stage_pass_record(stage, &record.header);
}

/* Passes on the name and mappings of the sample's process, if they have changed. */
static void scan_process(struct stage *stage, const struct op_sample_record *sample)
{
	struct op_sample_id where = {
		.pid = sample->pid, .tid = sample->pid, .time = sample->time - 1, .cpu = sample->cpu,
	};
	struct process *process = find_process(sample->pid);
	FILE *maps = proc_maps_open(sample->pid);
	uint32_t hash = maps ? hash_maps(maps) : 0;
	union record_buffer record;
	struct proc_map found;

	if (sample->time > process->scanned)
		process->scanned = sample->time;
	if (!maps) {
		process->written = 0;
		return;
	}
	if (hash != process->hash || sample->time < process->written) {
		process->hash = hash;
		process->written = sample->time;
		add_process_name(stage, &where);
		fseek(maps, 0, SEEK_SET);
		while (proc_maps_next(maps, &found)) {
			struct op_mmap2_record *map = &record.map;

			make_mapping(&record, &where, found.name);
			map->start = found.start;
			map->length = found.end - found.start;
			map->pgoff = found.offset;
			map->file.major = found.major;
			map->file.minor = found.minor;
			map->file.inode = found.inode;
			stage_pass_record(stage, &record.header);
		}
	}
	fclose(maps);
}

static void begin(struct stage *stage)
{
	/* A new recording needs all mappings again. An unused table stays out of memory. */
	if (stage->context->maps_are_partial)
		memset(processes, 0, sizeof(processes));
}

static void take_record(struct stage *stage, struct perf_event_header *record)
{
	const struct op_note_record *note = (const void *)record;
	const struct op_comm_record *comm = (const void *)record;

	if (record->type == OP_RECORD_NOTE && !strcmp(note->text, OP_NOTE_MAPPINGS "=partial")) {
		stage->context->maps_are_partial = true;
		stage_want_samples(stage);
	}
	if (stage->context->maps_are_partial && record->type == PERF_RECORD_COMM &&
	    record->misc & PERF_RECORD_MISC_COMM_EXEC)
		*find_process(comm->pid) = (struct process){
			.pid = comm->pid, .executed = record_sample_id(record)->time,
		};
	stage_pass_record(stage, record);
}

static void take_sample(struct stage *stage, struct op_sample_record *sample)
{
	if (scan_is_due(sample)) {
		scan_process(stage, sample);
		filter_adopt_if_descendant(stage->context, sample->pid);
	}
	stage_pass_sample(stage, sample);
}

const struct stage_ops missing_maps_stage = {
	.begin = begin,
	.take_record = take_record,
	.ignores_user_mappings = true,
	.take_sample = take_sample,
};
