// SPDX-License-Identifier: GPL-2.0
/*
 * Parses JIT maps and jitdump files. Linux describes them in jit-interface.txt and
 * jitdump-specification.txt, both in tools/perf/Documentation.
 */
#include "tools/lib/symbols/jit_file.h"

#include <stdlib.h>
#include <time.h>

#include "tools/lib/base/file.h"

#define DUMP_MAGIC		0x4a695444
#define DUMP_HEADER_SIZE	40
#define DUMP_RECORD_HEADER_SIZE	16
#define DUMP_HAS_CPU_CLOCK	1	/* a flag: the times are in a unit such as TSC ticks */

enum { DUMP_CODE_LOAD, DUMP_CODE_MOVE };

struct dump_reader {
	struct op_jit_file *file;
	struct op_strings *strings;
	uint32_t pid;			/* of the process that created the file */
	struct op_hash names;		/* by code index, since a move does not repeat the name */
};

static bool refuse(const struct op_jit_file *file, struct op_recording *recording,
		   const char *problem)
{
	op_notify(recording, OP_NOTICE_INPUT, "%s is not used: %s", file->path, problem);
	return false;
}

/* Each line is "START SIZE name". */
bool op_jit_read_map(struct op_jit_file *file, struct op_recording *recording)
{
	struct op_contents text = op_read_text(file->path, OP_MAX_TEXT_MIB);
	char *rest = text.data, *line;

	if (!text.data)
		return !text.missing && refuse(file, recording, text.problem);
	while ((line = op_next_line(&rest))) {
		uint64_t start = strtoull(line, &line, 16);
		uint64_t size = strtoull(line, &line, 16);

		line += strspn(line, " \t");
		if (*line)
			op_jit_table_add(&file->own, 0, start, size,
					 op_intern(&recording->strings, line));
	}
	free(text.data);
	file->why_untimed = "a JIT map has no times; have the compiler write a jitdump file";
	op_jit_table_finish(&file->own, false);
	return true;
}

static struct op_jit_table *table_of(struct dump_reader *reader, uint32_t pid)
{
	struct op_jit_table *table;

	if (!pid || pid == reader->pid)
		return &reader->file->own;
	table = op_hash_get(&reader->file->others, pid);
	if (!table) {
		table = op_alloc(1, sizeof(*table));
		op_hash_put(&reader->file->others, pid, table);
	}
	return table;
}

/* Takes a load or a move. Returns false if the record is too short. */
static bool read_code_record(struct dump_reader *reader, uint32_t type, uint64_t time,
			     struct op_cursor body)
{
	uint64_t old = 0, start, size, index;
	uint32_t pid = op_u32(&body);
	const char *name;

	op_u32(&body);	/* the thread */
	op_u64(&body);	/* the address once more */
	if (type == DUMP_CODE_MOVE)
		old = op_u64(&body);
	start = op_u64(&body);
	size = op_u64(&body);
	index = op_u64(&body);
	name = type == DUMP_CODE_MOVE ? op_hash_get(&reader->names, index) :
					op_intern(reader->strings, op_string(&body));
	if (body.failed)
		return false;
	if (type == DUMP_CODE_MOVE)
		op_jit_table_add(table_of(reader, pid), time, old, size, NULL);
	else
		op_hash_put(&reader->names, index, (void *)name);
	op_jit_table_add(table_of(reader, pid), time, start, size, name && *name ? name : NULL);
	return true;
}

/* Returns false if a record is damaged. The last may be truncated, as the writer may still run. */
static bool read_records(struct dump_reader *reader, struct op_cursor records)
{
	while (records.left >= DUMP_RECORD_HEADER_SIZE) {
		uint32_t type = op_u32(&records), size = op_u32(&records);
		uint64_t time = op_u64(&records);
		struct op_cursor body;

		if (size < DUMP_RECORD_HEADER_SIZE)
			return false;
		body = op_take_cursor(&records, size - DUMP_RECORD_HEADER_SIZE);
		if (!body.failed && type <= DUMP_CODE_MOVE &&
		    !read_code_record(reader, type, time, body))
			return false;
	}
	return true;
}

/* Returns why the times in a file with these flags cannot place the samples, or NULL. */
static const char *problem_with_times(const struct op_recording *recording, uint64_t flags)
{
	if (flags & DUMP_HAS_CPU_CLOCK)
		return "its times are from the CPU's own clock";
	if (recording->aggregated)
		return "aggregated samples have no times of their own";
	for (size_t i = 0; i < recording->events.count; i++) {
		const struct perf_event_attr *attr = &recording->events.at[i]->attr;

		if (!attr->use_clockid || attr->clockid != CLOCK_MONOTONIC ||
		    !(attr->sample_type & PERF_SAMPLE_TIME))
			return "the samples are not timed by its clock; record with perf record -k mono";
	}
	return NULL;
}

static bool parse_dump(struct op_jit_file *file, struct op_recording *recording,
		       struct op_cursor bytes)
{
	struct dump_reader reader = { file, &recording->strings };
	uint32_t magic = op_u32(&bytes), header_size;

	bytes.swap = magic != DUMP_MAGIC;
	op_u32(&bytes);	/* the version */
	header_size = op_u32(&bytes);
	op_u64(&bytes);	/* the machine, and padding */
	reader.pid = op_u32(&bytes);
	op_u64(&bytes);	/* when the file was created */
	file->why_untimed = problem_with_times(recording, op_u64(&bytes));
	op_take(&bytes, (uint64_t)header_size - DUMP_HEADER_SIZE);
	if (bytes.failed || (bytes.swap && magic != __builtin_bswap32(DUMP_MAGIC)))
		return refuse(file, recording, "it has no jitdump header");

	if (!read_records(&reader, bytes))
		op_notify(recording, OP_NOTICE_INPUT,
			  "%s is damaged; code that it lists after the damage has no name, or that of older code",
			  file->path);
	op_hash_clear(&reader.names, NULL);
	op_jit_table_finish(&file->own, !file->why_untimed);
	for (size_t i = 0; i < file->others.capacity; i++) {
		if (file->others.slots[i].value)
			op_jit_table_finish(file->others.slots[i].value, !file->why_untimed);
	}
	return true;
}

bool op_jit_read_dump(struct op_jit_file *file, struct op_recording *recording)
{
	struct op_contents contents = op_read_file(file->path, OP_MAX_TEXT_MIB);
	bool is_read;

	if (!contents.data)
		return !contents.missing && refuse(file, recording, contents.problem);
	is_read = parse_dump(file, recording, op_cursor(contents.data, contents.size, false));
	free(contents.data);
	return is_read;
}

static void free_table(void *table)
{
	op_jit_table_free(table);
	free(table);
}

void op_jit_file_free(struct op_jit_file *file)
{
	op_jit_table_free(&file->own);
	op_hash_clear(&file->others, free_table);
	free(file);
}
