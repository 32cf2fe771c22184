// SPDX-License-Identifier: GPL-2.0
/*
 * Writes the records of an exported perf.data.
 *
 * The recording's own side-band is not copied. Before each sample we write just the thread
 * name and the mappings that it needs and that the file does not hold yet. So the file says
 * nothing about processes that were not selected, and several recordings can share one file.
 */
#include "tools/host/opreport/formats/perf_records.h"

#include <stdlib.h>

#include "tools/common/record_build.h"
#include "tools/host/common/base/messages.h"

/* A record's size has 16 bits. This leaves room for the other fields and the context marks. */
#define MAX_CHAIN		8170
/* A sample that the recorder merged is written once for each sample that it stands for. */
#define MAX_MERGED_SAMPLES	(1U << 24)
/* A reader sorts two rounds at a time, so short rounds bound its memory. */
#define SAMPLES_PER_ROUND	4096
#define ANONYMOUS_PATH		"//anon"

struct exported_process {
	const struct op_image *executable;
	struct op_maps *maps;
	uint64_t execs;
};

struct exported_thread {
	const char *comm;
	const struct exported_process *process;
	uint64_t execs;			/* of its process, when the name was written */
};

static void write_record(struct perf_records *records, const struct perf_event_header *record)
{
	fwrite_unlocked(record, 1, record->size, records->file);
}

static void *find_or_add(struct op_hash *hash, uint64_t key, size_t size)
{
	void *value = op_hash_get(hash, key);

	if (!value) {
		value = op_alloc(1, size);
		op_hash_put(hash, key, value);
	}
	return value;
}

static void write_comm(struct perf_records *records, uint32_t tid, const char *comm, bool exec)
{
	struct op_sample_id where = records->where;
	union record_buffer record;

	where.tid = tid;
	make_comm(&record, &where, comm);
	record.header.misc = exec ? PERF_RECORD_MISC_COMM_EXEC : 0;
	write_record(records, &record.header);
}

/* Names the sample's thread and its process, unless the file already has those names. */
static struct exported_process *describe_task(struct perf_records *records,
					      const struct op_thread *thread)
{
	const struct op_process *process = thread->process;
	struct exported_process *known = find_or_add(&records->processes, process->pid,
						     sizeof(*known));
	struct exported_thread *named = find_or_add(&records->threads, thread->tid, sizeof(*named));

	/* Another executable means an exec or a reused pid. Viewers then start a new process. */
	if (!known->execs || known->executable != process->executable) {
		if (process->comm)
			write_comm(records, process->pid, process->comm, known->execs);
		op_maps_assign(&known->maps, NULL);
		known->executable = process->executable;
		known->execs++;
	}
	if (named->comm != thread->comm || named->process != known ||
	    named->execs != known->execs) {
		*named = (struct exported_thread){ thread->comm, known, known->execs };
		if (thread->comm)
			write_comm(records, thread->tid, thread->comm, false);
	}
	return known;
}

/*
 * A binary gets the path at which we found it on this machine, not its path on the board,
 * so that a viewer finds the symbols without being told of --root or --image-path.
 */
static char *path_for_viewers(const struct op_image *image)
{
	const struct op_elf *found = image->binary ?: image->debug;

	if (image->kind == OP_IMAGE_KERNEL)
		return op_format("%s%s", image->path, image->anchor);
	if (image->kind == OP_IMAGE_ANONYMOUS || image->kind == OP_IMAGE_UNKNOWN)
		return op_format(ANONYMOUS_PATH);
	return (found ? realpath(found->path, NULL) : NULL) ?: op_format("%s", image->path);
}

static const char *path_of(struct perf_records *records, const struct op_image *image)
{
	char *path = op_hash_get(&records->image_paths, (uintptr_t)image);

	if (!path) {
		path = path_for_viewers(image);
		op_hash_put(&records->image_paths, (uintptr_t)image, path);
		op_push(&records->images) = (struct exported_image){ image, path };
	}
	return path;
}

static void write_mapping(struct perf_records *records, const struct op_map *map, bool kernel)
{
	const struct op_build_id *build_id = &map->image->build_id;
	struct op_sample_id where = records->where;
	union record_buffer record;

	if (kernel) {
		where.pid = OP_KERNEL_PID;
		where.tid = 0;
	}
	make_mapping(&record, &where, path_of(records, map->image));
	record.map.start = map->start;
	record.map.length = map->end - map->start;
	record.map.pgoff = map->pgoff;
	if (build_id->size) {
		record.header.misc |= PERF_RECORD_MISC_MMAP_BUILD_ID;
		record.map.build_id.size = build_id->size;
		memcpy(record.map.build_id.bytes, build_id->bytes, build_id->size);
	}
	write_record(records, &record.header);
}

static bool is_same_map(const struct op_map *a, const struct op_map *b)
{
	return a->image == b->image && a->start == b->start && a->end == b->end &&
	       a->pgoff == b->pgoff;
}

/* Writes the mapping that holds a frame, unless the file already has it. */
static void describe_frame(struct perf_records *records, struct exported_process *process,
			   const struct op_frame *frame)
{
	struct op_maps **maps = frame->kernel ? &records->modules : &process->maps;
	const struct op_map *known;
	struct op_map map;

	if (frame->map && frame->image->kind == OP_IMAGE_KERNEL) {
		if (!is_same_map(&records->kernel, frame->map))
			write_mapping(records, frame->map, true);
		records->kernel = *frame->map;
		return;
	}
	known = op_maps_find(*maps, frame->map ? frame->map->start : frame->ip);
	if (frame->map) {
		map = *frame->map;
	} else if (known) {
		/* The file would name this address after code that is gone, so cover that code. */
		map = (struct op_map){ known->start, known->end, .image = frame->image };
	} else {
		return;
	}
	if (known && is_same_map(known, &map))
		return;
	op_maps_insert(maps, &map, ++records->maps_version);
	write_mapping(records, &map, frame->kernel);
}

/* Fills records->words with the stack as a perf call chain, and describes each frame. */
static void make_chain(struct perf_records *records, struct exported_process *process,
		       const struct op_stack *stack)
{
	records->words.count = 0;
	for (size_t i = 0; i < stack->frames.count && records->words.count < MAX_CHAIN; i++) {
		const struct op_frame *frame = &stack->frames.at[i];

		if (!i || frame->kernel != frame[-1].kernel)
			op_push(&records->words) = frame->kernel ? PERF_CONTEXT_KERNEL :
								   PERF_CONTEXT_USER;
		op_push(&records->words) = frame->ip;
		describe_frame(records, process, frame);
	}
}

static void write_sample(struct perf_records *records, const struct op_record *record,
			 uint64_t period)
{
	const struct op_sample_id *where = &records->where;
	struct {
		struct op_sample_record start;
		uint64_t period, chain_length;
	} fields = {
		{ { PERF_RECORD_SAMPLE, op_record_mode(record),
		    sizeof(fields) + records->words.count * sizeof(uint64_t) },
		  where->id, record->sample.ip, where->pid, where->tid, where->time, where->cpu },
		period, records->words.count,
	};
	union record_buffer round_end;

	fwrite_unlocked(&fields, sizeof(fields), 1, records->file);
	fwrite_unlocked(records->words.at, sizeof(uint64_t), records->words.count, records->file);
	if (++records->samples % SAMPLES_PER_ROUND == 0) {
		make_round_end(&round_end);
		write_record(records, &round_end.header);
	}
}

/*
 * samply discards a sample that has the same time as its thread's last one, and the copies of
 * a merged sample all have one time. So each sample is put at least 1 ns after the last. The
 * time can still go back, where another recording begins.
 */
static uint64_t distinct_time(struct perf_records *records, uint64_t recorded)
{
	bool is_taken = recorded >= records->recorded_time && recorded <= records->where.time;

	records->recorded_time = recorded;
	return is_taken ? records->where.time + 1 : recorded;
}

void perf_records_add(struct perf_records *records, uint64_t id, const struct op_record *record,
		      const struct op_stack *stack)
{
	uint64_t count = record->sample.count, period = record->sample.period;

	if (count > MAX_MERGED_SAMPLES)
		op_die("a merged sample stands for more than the limit of %u samples in perf output",
		       MAX_MERGED_SAMPLES);
	records->where = (struct op_sample_id){
		.pid = record->pid, .tid = record->tid,
		.time = distinct_time(records, record->time),
		.cpu = record->cpu == OP_NO_CPU ? 0 : record->cpu, .id = id,
	};
	if (records->where.cpu >= records->cpus)
		records->cpus = records->where.cpu + 1;
	make_chain(records, describe_task(records, record->thread), stack);
	for (uint64_t i = 0; i < count; i++) {
		records->where.time += i > 0;
		write_sample(records, record, period / count + (i < period % count));
	}
}

void perf_records_add_lost(struct perf_records *records, uint64_t lost_samples)
{
	struct {
		struct perf_event_header header;
		uint64_t lost;
		struct op_sample_id where;
	} record = { { PERF_RECORD_LOST_SAMPLES, 0, sizeof(record) }, lost_samples, records->where };

	if (lost_samples)
		write_record(records, &record.header);
}

static void free_process(void *memory)
{
	struct exported_process *process = memory;

	op_maps_assign(&process->maps, NULL);
	free(process);
}

void perf_records_free(struct perf_records *records)
{
	op_hash_clear(&records->image_paths, free);
	op_hash_clear(&records->processes, free_process);
	op_hash_clear(&records->threads, free);
	op_maps_assign(&records->modules, NULL);
	free(records->images.at);
	free(records->words.at);
}
