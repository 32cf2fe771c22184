/* SPDX-License-Identifier: GPL-2.0 */
/* One record of a recording, decoded. */
#ifndef OPROFILE_LIB_PERFDATA_RECORD_H
#define OPROFILE_LIB_PERFDATA_RECORD_H

#include "tools/lib/perfdata/recording.h"

/*
 * A record type that no file holds. The reader delivers it where one stream ends and
 * the next begins, in a file of several that were concatenated.
 */
#define OP_RECORD_NEW_STREAM	0
#define OP_NO_CPU		UINT32_MAX
#define OP_NO_TASK		UINT32_MAX

/* Fields that the event's sample_type leaves out are zero or empty. */
struct op_sample {
	uint64_t ip;
	uint64_t period;		/* from the attr, if not in the sample */
	uint64_t count;			/* 1, or how many samples were aggregated */
	bool late;			/* stands for time with interrupts off */
	struct op_words chain;		/* as recorded, with PERF_CONTEXT_* marks */
	struct op_words counters;	/* PERF_SAMPLE_READ, as read_format lays it out */
	struct op_cursor raw;		/* the payload; see payload.h */
	struct op_words branches;	/* from, to and flags of each; the newest first */
	uint64_t regs_abi;		/* PERF_SAMPLE_REGS_ABI_* */
	uint64_t regs_mask;
	struct op_words regs;		/* see op_sample_register() */
	struct op_cursor stack;		/* the valid bytes, from the stack pointer up */
};

struct op_mapping {
	uint64_t start, length, pgoff;
	uint32_t prot;			/* 0 in a PERF_RECORD_MMAP */
	struct op_build_id build_id;
	const char *path;
};

/* Code that the kernel generated at run time, such as a BPF program. */
struct op_kernel_symbol {
	uint64_t start, length;
	bool removed;
	const char *name;
};

/*
 * The event lives as long as the recording; for the thread, see tasks.h. All other
 * pointers are valid only until the next record is read.
 */
struct op_record {
	uint32_t type;			/* PERF_RECORD_*; an MMAP2 stays an MMAP2 */
	uint16_t misc;
	struct op_event *event;		/* never NULL in a sample */
	uint64_t time;			/* 0 where there is none */
	uint32_t pid, tid;		/* or OP_NO_TASK */
	uint32_t cpu;			/* or OP_NO_CPU */
	struct op_thread *thread;	/* set by the profile; never NULL in a sample */
	struct op_cursor body;		/* all that follows the header */
	union {
		struct op_sample sample;
		struct op_mapping mapping;	/* MMAP and MMAP2 */
		const char *comm;
		struct op_kernel_symbol symbol;	/* KSYMBOL */
		struct {
			uint32_t pid, tid;
		} parent;			/* FORK and EXIT */
		uint64_t lost;			/* LOST and LOST_SAMPLES */
	};
};

static inline unsigned int op_record_mode(const struct op_record *record)
{
	return record->misc & PERF_RECORD_MISC_CPUMODE_MASK;
}

/* An event without a payload of its own stores 4 bytes of padding. */
static inline bool op_has_payload(const struct op_record *record)
{
	return record->sample.raw.left > 4;
}

/* Gets a user register by perf's number (PERF_REG_*); false if it was not recorded. */
bool op_sample_register(const struct op_record *record, unsigned int number, uint64_t *value);

/* A record before decoding. */
struct op_raw_record {
	uint32_t type;
	uint16_t misc;
	bool is_stored;			/* the file holds it as it is, at `offset` */
	bool is_deferred;		/* see deferred.h */
	uint64_t offset;		/* in the file; of the compressed record, if in one */
	struct op_cursor body;
	struct op_event *event;		/* see op_record_find_event() */
};

/*
 * The rest is for the reader, and takes only records of the kernel's types.
 *
 * This finds the record's event. It returns NULL if the stream has no events, or for a
 * sample whose id is unknown.
 */
struct op_event *op_record_find_event(const struct op_recording *recording,
				      const struct op_raw_record *raw);
/* Gets the record's time without decoding the rest; false if it has none. */
bool op_record_time(const struct op_raw_record *raw, uint64_t *time);

/* As op_record_time(), for a sample whose event has PERF_SAMPLE_TIME. */
static inline uint64_t op_sample_time(const struct op_cursor *body, uint64_t sample_type)
{
	size_t words_before = !!(sample_type & PERF_SAMPLE_IDENTIFIER) +
			      !!(sample_type & PERF_SAMPLE_IP) + !!(sample_type & PERF_SAMPLE_TID);
	struct op_words words = { body->at, body->left / sizeof(uint64_t), body->swap };

	return words_before < words.count ? op_word(&words, words_before) : 0;
}

/* False if the record is too short for what it claims to hold. */
bool op_record_decode(const struct op_recording *recording, const struct op_raw_record *raw,
		      struct op_record *record);

#endif /* OPROFILE_LIB_PERFDATA_RECORD_H */
