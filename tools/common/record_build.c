// SPDX-License-Identifier: GPL-2.0
/* Builds the records that the tools add to a recording. */
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "tools/common/record_build.h"

#define FEATURE_COMPRESSED	27
#define METHOD_ZSTD		1
#define CUT_MARK		"[...]"

static size_t padded(size_t size)
{
	return (size + 7) & ~(size_t)7;
}

static void begin(union record_buffer *record, uint32_t type)
{
	memset(record, 0, sizeof(*record));
	record->header.type = type;
}

static void end_with_text(union record_buffer *record, const char *text)
{
	record->header.size = padded(text + strlen(text) + 1 - record->bytes);
}

static void end_with_name(union record_buffer *record, char *field, const char *name)
{
	snprintf(field, RECORD_TEXT_MAX, "%s", name);
	end_with_text(record, field);
}

static void add_sample_id(union record_buffer *record, const struct op_sample_id *where)
{
	memcpy(record->bytes + record->header.size, where, sizeof(*where));
	record->header.size += sizeof(*where);
}

void make_note(union record_buffer *record, const char *key, const char *value)
{
	begin(record, OP_RECORD_NOTE);
	record->note.magic = OP_NOTE_MAGIC;
	snprintf(record->note.text, RECORD_TEXT_MAX, "%s=%s", key, value);
	end_with_text(record, record->note.text);
}

/* In a list of strings, each is stored as its padded length and then its padded text. */
static size_t word_size(const char *word)
{
	return sizeof(__u32) + padded(strlen(word) + 1);
}

static size_t add_word(union record_buffer *record, size_t used, const char *word)
{
	__u32 length = padded(strlen(word) + 1);

	memcpy(record->list.strings + used, &length, sizeof(length));
	memcpy(record->list.strings + used + sizeof(length), word, strlen(word) + 1);
	record->list.count++;
	return used + word_size(word);
}

void make_command_line(union record_buffer *record, char *const *argv)
{
	size_t used = 0;

	begin(record, OP_RECORD_FEATURE);
	record->list.feature = OP_FEATURE_CMDLINE;
	for (; *argv && used + word_size(*argv) + word_size(CUT_MARK) <= RECORD_TEXT_MAX; argv++)
		used = add_word(record, used, *argv);
	if (*argv)
		used = add_word(record, used, CUT_MARK);
	record->header.size = padded(offsetof(union record_buffer, list.strings) + used);
}

void make_compression(union record_buffer *record, uint32_t unpacked_size)
{
	begin(record, OP_RECORD_FEATURE);
	record->header.size = padded(sizeof(record->compression));
	record->compression.feature = FEATURE_COMPRESSED;
	record->compression.method = METHOD_ZSTD;
	record->compression.level = 1;
	record->compression.unpacked_size = unpacked_size;
}

void make_round_end(union record_buffer *record)
{
	record->header = (struct perf_event_header){
		.type = OP_RECORD_FINISHED_ROUND, .size = sizeof(record->header),
	};
}

bool make_compressed(struct compressed_record *record, const void *records, size_t size)
{
	size_t packed = zstd_frame_encode(record->frame, sizeof(record->frame), records, size);

	record->header = (struct perf_event_header){
		.type = RECORD_COMPRESSED, .size = sizeof(record->header) + packed,
	};
	return packed;
}

void make_comm(union record_buffer *record, const struct op_sample_id *where, const char *name)
{
	begin(record, PERF_RECORD_COMM);
	record->comm.pid = where->pid;
	record->comm.tid = where->tid;
	end_with_name(record, record->comm.name, name);
	add_sample_id(record, where);
}

void make_mapping(union record_buffer *record, const struct op_sample_id *where, const char *name)
{
	begin(record, PERF_RECORD_MMAP2);
	record->header.misc = where->pid == OP_KERNEL_PID ? PERF_RECORD_MISC_KERNEL :
							    PERF_RECORD_MISC_USER;
	record->map.pid = where->pid;
	record->map.tid = where->tid;
	record->map.prot = PROT_READ | PROT_EXEC;
	record->map.flags = MAP_PRIVATE;
	end_with_name(record, record->map.name, name);
	add_sample_id(record, where);
}

void make_kernel_symbol(union record_buffer *record, const struct op_sample_id *where,
			const char *name)
{
	begin(record, PERF_RECORD_KSYMBOL);
	end_with_name(record, record->symbol.name, name);
	add_sample_id(record, where);
}
