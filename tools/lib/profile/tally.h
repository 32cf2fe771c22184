/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Adds up samples by key. Memory grows with the number of distinct keys, not of
 * samples.
 *
 * A key is any structure made only of pointers and uint64_t, so that it has no
 * padding. Examples: a code location for a flat report, a caller and a callee for a
 * call graph, or a parent row and a frame for a tree of stacks.
 */
#ifndef OPROFILE_LIB_PROFILE_TALLY_H
#define OPROFILE_LIB_PROFILE_TALLY_H

#include "tools/lib/perfdata/record.h"

struct op_count {
	uint64_t samples, period;
};

struct op_tally_row {
	struct op_count count;
	uint64_t stamp;			/* see op_tally_add_once() */
	uint64_t key[];
};

/* Start with OP_TALLY(struct my_key). */
struct op_tally {
	size_t key_size;
	size_t count;			/* of rows, numbered in order of appearance */
	size_t capacity;
	char *rows;
	uint32_t *slots;		/* a row's number plus one, or 0 */
};

#define OP_TALLY(key_type)	((struct op_tally){ .key_size = sizeof(key_type) })

/* Returns the number of the key's row, and adds the row if the key is new. */
size_t op_tally_find(struct op_tally *tally, const void *key);
void op_tally_free(struct op_tally *tally);

/* Adding a row may move the others in memory, so keep row numbers, not pointers. */
static inline struct op_tally_row *op_tally_row(const struct op_tally *tally, size_t number)
{
	return (void *)(tally->rows + number * (sizeof(struct op_tally_row) + tally->key_size));
}

static inline const void *op_tally_key(const struct op_tally *tally, size_t number)
{
	return op_tally_row(tally, number)->key;
}

static inline struct op_count op_count_of(const struct op_record *record)
{
	return (struct op_count){ record->sample.count, record->sample.period };
}

static inline void op_count_add(struct op_count *sum, struct op_count count)
{
	sum->samples += count.samples;
	sum->period += count.period;
}

/* Returns the row's number. */
static inline size_t op_tally_add(struct op_tally *tally, const void *key, struct op_count count)
{
	size_t number = op_tally_find(tally, key);

	op_count_add(&op_tally_row(tally, number)->count, count);
	return number;
}

/*
 * Adds each sample to a row only once, even if a recursive function appears in its stack
 * several times. @stamp identifies the sample, and must not be 0.
 */
static inline void op_tally_add_once(struct op_tally *tally, size_t number, struct op_count count,
				     uint64_t stamp)
{
	struct op_tally_row *row = op_tally_row(tally, number);

	if (row->stamp != stamp)
		op_count_add(&row->count, count);
	row->stamp = stamp;
}

/* @part as a percentage of @whole: by period, or by samples if there are no periods. */
static inline double op_percent(struct op_count part, struct op_count whole)
{
	if (whole.period)
		return 100 * (double)part.period / (double)whole.period;
	return whole.samples ? 100 * (double)part.samples / (double)whole.samples : 0;
}

#endif /* OPROFILE_LIB_PROFILE_TALLY_H */
