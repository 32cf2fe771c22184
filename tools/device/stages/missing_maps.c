// SPDX-License-Identifier: GPL-2.0
/* The mappings of processes, from /proc, where the module cannot hook new ones. */
#include <fcntl.h>
#include <string.h>

#include "tools/device/os/clock.h"
#include "tools/device/os/files.h"
#include "tools/device/os/proc_maps.h"
#include "tools/device/os/text.h"
#include "tools/device/stages/build_ids.h"
#include "tools/device/stages/missing_maps.h"

#define KNOWN_PROCESSES		1024
#define RESCAN_INTERVAL		(500 * NS_PER_MS)

static struct process {
	uint32_t pid, hash;
	uint64_t executed, scanned, written;	/* times of records */
} processes[KNOWN_PROCESSES];

static struct process *find_process(uint32_t pid)
{
	struct process *process = &processes[pid % KNOWN_PROCESSES];

	if (process->pid != pid)
		*process = (struct process){ .pid = pid };
	return process;
}

void process_maps_forget(void)
{
	memset(processes, 0, sizeof(processes));
}

void process_maps_note_exec(uint32_t pid, uint64_t time)
{
	*find_process(pid) = (struct process){ .pid = pid, .executed = time };
}

bool process_maps_are_due(const struct op_sample_record *sample)
{
	const struct process *process = find_process(sample->pid);

	/* Another CPU's samples can be older than the records already written. */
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

static void add_process_name(struct output *output, const struct op_sample_id *where)
{
	union record_buffer record;
	char path[32], name[32];

	snprintf(path, sizeof(path), "/proc/%u/comm", where->pid);
	if (read_file(AT_FDCWD, path, name, sizeof(name)) <= 0)
		return;
	make_comm(&record, where, trim(name));
	output_record(output, &record);
}

void add_process_maps(struct output *output, const struct op_sample_record *sample,
		      void (*observe)(const struct perf_event_header *record))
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
		add_process_name(output, &where);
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
			build_id_add(map);
			observe(&map->header);
			output_record(output, &record);
		}
	}
	fclose(maps);
}
