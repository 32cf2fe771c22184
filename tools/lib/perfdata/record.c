// SPDX-License-Identifier: GPL-2.0
/* Decodes the fields of a record, in the layouts that <linux/perf_event.h> describes. */
#include "tools/lib/perfdata/record.h"

#include "tools/lib/perfdata/event.h"

/* The oldest kernel headers that the tools build with lack these flags. */
#define FORMAT_LOST		(1U << 4)
#define BRANCH_HW_INDEX		(1U << 17)
#define BRANCH_COUNTERS		(1U << 19)

#define BEFORE_ID	(PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ADDR)
#define TRAILER_FROM_ID	(PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU | \
			 PERF_SAMPLE_IDENTIFIER)
#define TRAILER_FROM_TIME (PERF_SAMPLE_TIME | TRAILER_FROM_ID)
#define TRAILER		(PERF_SAMPLE_TID | TRAILER_FROM_TIME)

#define NO_WORDS	((struct op_words){})
#define NO_BYTES	((struct op_cursor){})

/*
 * The size of a set of PERF_SAMPLE_* fields that take 8 bytes each. Few bits are set,
 * so this loop is faster than libgcc's popcount.
 */
static uint64_t size_of_fields(uint64_t fields)
{
	uint64_t size = 0;

	for (; fields; fields &= fields - 1)
		size += 8;
	return size;
}

static inline uint64_t word_after(struct op_cursor body, uint64_t fields)
{
	op_take(&body, size_of_fields(fields));
	return op_u64(&body);
}

static struct op_cursor last_fields(struct op_cursor body, uint64_t fields)
{
	op_take(&body, body.left - size_of_fields(fields));
	return body;
}

static uint64_t first_of_last_fields(struct op_cursor body, uint64_t fields)
{
	return word_after(last_fields(body, fields), 0);
}

struct op_event *op_record_find_event(const struct op_recording *recording,
				      const struct op_raw_record *raw)
{
	size_t events = recording->events.count - recording->first_event;
	bool is_sample = raw->type == PERF_RECORD_SAMPLE;
	struct op_event *first, *event;
	uint64_t type, id;

	if (!events)
		return NULL;
	/* All events of a stream have the id at the same position, so ask the first. */
	first = recording->events.at[recording->first_event];
	type = first->attr.sample_type;
	if (events == 1 || !(type & (PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_ID)) ||
	    (!is_sample && !first->attr.sample_id_all))
		return first;

	if (type & PERF_SAMPLE_IDENTIFIER)
		id = is_sample ? word_after(raw->body, 0) :
				 first_of_last_fields(raw->body, PERF_SAMPLE_IDENTIFIER);
	else
		id = is_sample ? word_after(raw->body, type & BEFORE_ID) :
				 first_of_last_fields(raw->body, type & TRAILER_FROM_ID);
	event = op_event_by_id(recording, id);
	return event || (is_sample && id) ? event : first;
}

bool op_record_time(const struct op_raw_record *raw, uint64_t *time)
{
	uint64_t type = raw->event ? raw->event->attr.sample_type : 0;

	if (!(type & PERF_SAMPLE_TIME))
		return false;
	if (raw->type == PERF_RECORD_SAMPLE)
		*time = op_sample_time(&raw->body, type);
	else if (raw->event->attr.sample_id_all)
		*time = first_of_last_fields(raw->body, type & TRAILER_FROM_TIME);
	else
		return false;
	return true;
}

static inline void take_task(struct op_cursor *body, struct op_record *record)
{
	record->pid = op_u32(body);
	record->tid = op_u32(body);
}

/*
 * Reads the fields from TID to CPU, which both samples and sample_id trailers have.
 * Returns the word that follows the CPU's number, which perf reserves.
 */
static inline uint32_t take_identity(struct op_cursor *body, uint64_t type, struct op_record *record)
{
	if (type & PERF_SAMPLE_TID)
		take_task(body, record);
	if (type & PERF_SAMPLE_TIME)
		record->time = op_u64(body);
	if (type & PERF_SAMPLE_ADDR)
		op_u64(body);
	if (type & PERF_SAMPLE_ID)
		op_u64(body);
	if (type & PERF_SAMPLE_STREAM_ID)
		op_u64(body);
	if (!(type & PERF_SAMPLE_CPU))
		return 0;
	record->cpu = op_u32(body);
	return op_u32(body);
}

static inline struct op_words take_counters(struct op_cursor *body, uint64_t format)
{
	uint64_t times = !!(format & PERF_FORMAT_TOTAL_TIME_ENABLED) +
			 !!(format & PERF_FORMAT_TOTAL_TIME_RUNNING);
	uint64_t each = 1 + !!(format & PERF_FORMAT_ID) + !!(format & FORMAT_LOST);

	if (!(format & PERF_FORMAT_GROUP))
		return op_take_words(body, times + each);
	return op_take_words(body, 1 + times + each * op_min(word_after(*body, 0), UINT32_MAX));
}

static inline struct op_words take_branches(struct op_cursor *body, uint64_t branch_type)
{
	uint64_t count = op_min(op_u64(body), UINT32_MAX);
	struct op_words branches;

	if (branch_type & BRANCH_HW_INDEX)
		op_u64(body);
	branches = op_take_words(body, count * 3);
	if (branch_type & BRANCH_COUNTERS)
		op_take_words(body, count);
	return branches;
}

static inline struct op_cursor take_stack(struct op_cursor *body)
{
	struct op_cursor stack = op_take_cursor(body, op_u64(body));

	if (stack.left)
		stack.left = op_min(stack.left, op_u64(body));
	return stack;
}

/*
 * Sets each field of the sample by itself. To clear or copy a structure this large, GCC uses a
 * string instruction, which takes longer to start than all the decoding.
 */
static bool take_sample(struct op_cursor fields, bool aggregated, struct op_record *record)
{
	struct op_cursor *body = &fields;
	const struct perf_event_attr *attr = &record->event->attr;
	struct op_sample *sample = &record->sample;
	uint64_t type = attr->sample_type;
	uint32_t late_periods;

	if (type & PERF_SAMPLE_IDENTIFIER)
		op_u64(body);
	sample->ip = type & PERF_SAMPLE_IP ? op_u64(body) : 0;
	late_periods = take_identity(body, type, record);
	sample->late = late_periods && record->event->backend;
	sample->period = type & PERF_SAMPLE_PERIOD ? op_u64(body) :
			 attr->sample_period * (sample->late ? late_periods : 1);
	sample->counters = type & PERF_SAMPLE_READ ? take_counters(body, attr->read_format) : NO_WORDS;
	sample->chain = type & PERF_SAMPLE_CALLCHAIN ? op_take_words(body, op_u64(body)) : NO_WORDS;
	sample->raw = type & PERF_SAMPLE_RAW ? op_take_cursor(body, op_u32(body)) : NO_BYTES;
	sample->branches = type & PERF_SAMPLE_BRANCH_STACK ?
			   take_branches(body, attr->branch_sample_type) : NO_WORDS;
	sample->regs_abi = type & PERF_SAMPLE_REGS_USER ? op_u64(body) : 0;
	sample->regs_mask = attr->sample_regs_user;
	sample->regs = sample->regs_abi ?
		       op_take_words(body, __builtin_popcountll(attr->sample_regs_user)) : NO_WORDS;
	sample->stack = type & PERF_SAMPLE_STACK_USER ? take_stack(body) : NO_BYTES;
	sample->count = aggregated && type & PERF_SAMPLE_WEIGHT ? op_u64(body) : 1;
	return !body->failed;
}

bool op_sample_register(const struct op_record *record, unsigned int number, uint64_t *value)
{
	uint64_t mask = record->sample.regs_mask;

	if (!record->sample.regs.count || number >= 64 || !(mask >> number & 1))
		return false;
	*value = op_word(&record->sample.regs, __builtin_popcountll(mask & ((1ULL << number) - 1)));
	return true;
}

static void take_mapping(struct op_cursor *body, struct op_record *record)
{
	struct op_mapping *mapping = &record->mapping;

	take_task(body, record);
	mapping->start = op_u64(body);
	mapping->length = op_u64(body);
	mapping->pgoff = op_u64(body);
	if (record->type == PERF_RECORD_MMAP2) {
		const uint8_t *file = op_take(body, 4 + OP_BUILD_ID_MAX);

		if (file && record->misc & PERF_RECORD_MISC_MMAP_BUILD_ID)
			mapping->build_id = op_build_id(file + 4, file[0]);
		mapping->prot = op_u32(body);
		op_u32(body);
	}
	mapping->path = op_string(body);
	/* Early versions of perf set no CPU mode in the kernel's maps, only a pid of -1. */
	if (record->pid == OP_NO_TASK && !op_record_mode(record))
		record->misc |= PERF_RECORD_MISC_KERNEL;
}

static void take_kernel_symbol(struct op_cursor *body, struct op_kernel_symbol *symbol)
{
	symbol->start = op_u64(body);
	symbol->length = op_u32(body);
	op_u16(body);
	symbol->removed = op_u16(body) & PERF_RECORD_KSYMBOL_FLAGS_UNREGISTER;
	symbol->name = op_string(body);
}

static OP_SLOW_PATH bool take_side_band(struct op_record *record)
{
	struct op_cursor fields = record->body, *body = &fields;

	record->sample = (struct op_sample){};	/* the union's largest member */
	if (record->event && record->event->attr.sample_id_all) {
		uint64_t type = record->event->attr.sample_type & TRAILER;
		struct op_cursor trailer = last_fields(*body, type);

		if (!trailer.failed)
			take_identity(&trailer, type, record);
	}

	switch (record->type) {
	case PERF_RECORD_MMAP:
	case PERF_RECORD_MMAP2:
		take_mapping(body, record);
		break;
	case PERF_RECORD_COMM:
		take_task(body, record);
		record->comm = op_string(body);
		break;
	case PERF_RECORD_FORK:
	case PERF_RECORD_EXIT:
		record->pid = op_u32(body);
		record->parent.pid = op_u32(body);
		record->tid = op_u32(body);
		record->parent.tid = op_u32(body);
		break;
	case PERF_RECORD_KSYMBOL:
		take_kernel_symbol(body, &record->symbol);
		break;
	case PERF_RECORD_LOST:
		op_u64(body);
		record->lost = op_u64(body);
		break;
	case PERF_RECORD_LOST_SAMPLES:
		record->lost = op_u64(body);
		break;
	}
	return !body->failed;
}

bool op_record_decode(const struct op_recording *recording, const struct op_raw_record *raw,
		      struct op_record *record)
{
	record->type = raw->type;
	record->misc = raw->misc;
	record->event = raw->event;
	record->time = 0;
	record->pid = OP_NO_TASK;
	record->tid = OP_NO_TASK;
	record->cpu = OP_NO_CPU;
	record->thread = NULL;
	record->body = raw->body;
	if (raw->type == PERF_RECORD_SAMPLE)
		return take_sample(raw->body, recording->aggregated, record);
	return take_side_band(record);
}
