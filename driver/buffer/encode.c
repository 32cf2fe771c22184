// SPDX-License-Identifier: GPL-2.0
/* Encodes the records that are not samples. */
#include <linux/mman.h>
#include <linux/kernel.h>
#include <linux/string.h>

#include "driver/buffer/encode.h"

static size_t padded_size(const char *text)
{
	return ALIGN(strlen(text) + 1, sizeof(u64));
}

/* Fills the record's header, and the sample id at its end. */
static __always_inline void fill_ends(void *record, u32 type, u16 misc, size_t size,
				      const struct op_origin *origin, u64 id)
{
	struct op_sample_id *trailer = record + size - sizeof(*trailer);
	struct perf_event_header *header = record;

	header->type = type;
	header->misc = misc;
	header->size = size;
	trailer->pid = origin->pid;
	trailer->tid = origin->tid;
	trailer->time = origin->time;
	trailer->cpu = origin->cpu;
	trailer->reserved = 0;
	trailer->id = id;
}

/* The same, and zeroes all that lies between them. */
static void frame(void *record, u32 type, u16 misc, size_t size,
		  const struct op_origin *origin, u64 id)
{
	memset(record, 0, size);
	fill_ends(record, type, misc, size, origin, id);
}

static size_t name_length(const struct op_mapping *mapping)
{
	return mapping->name_length ?: strlen(mapping->name);
}

size_t op_mmap2_size(const struct op_mapping *mapping)
{
	return sizeof(struct op_mmap2_record) + ALIGN(name_length(mapping) + 1, sizeof(u64)) +
	       sizeof(struct op_sample_id);
}

/* This is the most frequent side-band record, so it is not zeroed as a whole first. */
void op_encode_mmap2(void *to, const struct op_origin *origin,
		     const struct op_mapping *mapping)
{
	size_t length = name_length(mapping);
	struct op_mmap2_record *record = to;
	u64 *last_word_of_name = (void *)record->name + ALIGN_DOWN(length, sizeof(u64));

	fill_ends(record, PERF_RECORD_MMAP2,
		  origin->pid == OP_KERNEL_PID ? PERF_RECORD_MISC_KERNEL : PERF_RECORD_MISC_USER,
		  op_mmap2_size(mapping), origin, 0);
	record->pid = origin->pid;
	record->tid = origin->tid;
	record->start = mapping->start;
	record->length = mapping->length;
	record->pgoff = mapping->pgoff;
	if (!(mapping->prot & PROT_EXEC))
		record->header.misc |= PERF_RECORD_MISC_MMAP_DATA;
	if (mapping->other_root)
		record->header.misc |= OP_MISC_OTHER_ROOT;
	if (mapping->build_id_size) {
		record->header.misc |= PERF_RECORD_MISC_MMAP_BUILD_ID;
		memset(&record->build_id, 0, sizeof(record->build_id));
		record->build_id.size = mapping->build_id_size;
		memcpy(record->build_id.bytes, mapping->build_id, mapping->build_id_size);
	} else {
		record->file.major = mapping->major;
		record->file.minor = mapping->minor;
		record->file.inode = mapping->inode;
		record->file.generation = mapping->generation;
	}
	record->prot = mapping->prot;
	record->flags = mapping->flags;
	*last_word_of_name = 0;
	memcpy(record->name, mapping->name, length);
}

size_t op_ksymbol_size(const struct op_kernel_symbol *symbol)
{
	return sizeof(struct op_ksymbol_record) + padded_size(symbol->name) +
	       sizeof(struct op_sample_id);
}

void op_encode_ksymbol(void *to, const struct op_origin *origin,
		       const struct op_kernel_symbol *symbol)
{
	struct op_ksymbol_record *record = to;

	frame(record, PERF_RECORD_KSYMBOL, 0, op_ksymbol_size(symbol), origin, 0);
	record->start = symbol->start;
	record->length = symbol->length;
	record->type = symbol->type;
	record->flags = symbol->removed ? PERF_RECORD_KSYMBOL_FLAGS_UNREGISTER : 0;
	memcpy(record->name, symbol->name, strlen(symbol->name));
}

size_t op_comm_size(const char *name)
{
	return sizeof(struct op_comm_record) + padded_size(name) + sizeof(struct op_sample_id);
}

void op_encode_comm(void *to, const struct op_origin *origin, const char *name, bool exec)
{
	struct op_comm_record *record = to;

	frame(record, PERF_RECORD_COMM, exec ? PERF_RECORD_MISC_COMM_EXEC : 0,
	      op_comm_size(name), origin, 0);
	record->pid = origin->pid;
	record->tid = origin->tid;
	memcpy(record->name, name, strlen(name));
}

void op_encode_task(struct op_task_record *record, u32 type,
		    const struct op_origin *origin, u32 ppid, u32 ptid)
{
	frame(record, type, 0, sizeof(*record), origin, 0);
	record->pid = origin->pid;
	record->tid = origin->tid;
	record->ppid = ppid;
	record->ptid = ptid;
	record->time = origin->time;
}

void op_encode_lost_samples(struct op_lost_samples_record *record,
			    const struct op_origin *origin, u64 id, u64 lost)
{
	frame(record, PERF_RECORD_LOST_SAMPLES, 0, sizeof(*record), origin, id);
	record->lost = lost;
}

void op_encode_lost(struct op_lost_record *record, const struct op_origin *origin, u16 misc,
		    u64 lost)
{
	frame(record, PERF_RECORD_LOST, misc, sizeof(*record), origin, 0);
	record->lost = lost;
}

void op_encode_throttle(struct op_throttle_record *record, u32 type,
			const struct op_origin *origin, u64 id)
{
	frame(record, type, 0, sizeof(*record), origin, id);
	record->time = origin->time;
	record->id = id;
	record->stream_id = id;
}

size_t op_note_size(const char *key, const char *value)
{
	return ALIGN(sizeof(struct op_note_record) + strlen(key) + 1 + strlen(value) + 1,
		     sizeof(u64));
}

void op_encode_note(void *to, const char *key, const char *value)
{
	size_t size = op_note_size(key, value);
	struct op_note_record *record = to;

	memset(to, 0, size);
	record->header.type = OP_RECORD_NOTE;
	record->header.size = size;
	record->magic = OP_NOTE_MAGIC;
	snprintf(record->text, size - sizeof(*record), "%s=%s", key, value);
}
