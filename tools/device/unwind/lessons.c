// SPDX-License-Identifier: GPL-2.0
/*
 * A table of hashes, in which a new one replaces any other. A mistake either way costs only
 * time: a rule is given twice, or the module misses it once more.
 */
#include "tools/device/os/clock.h"
#include "tools/device/unwind/lessons.h"

#define TABLE_BITS	12
#define FREE_MISSES	2
/* Times are kept in units of about a microsecond, and wrap after 73 minutes. */
#define TIME_SHIFT	10

static struct memory {
	uint32_t hash;
	uint32_t value;		/* when it was taught, or a process's misses */
} table[1 << TABLE_BITS];

/* The clock is read once for each batch of records. All their misses came before. */
static uint64_t batch_time;

/* Sets *@is_new unless the entry was there already. */
static struct memory *remember(const struct lesson *lesson, enum lesson_subject subject,
			       uint64_t address, bool *is_new)
{
	uint32_t hash = (lesson->pid * 0x85ebca6b + lesson->epoch) * 0xc2b2ae35 + subject;
	struct memory *memory;

	hash = (hash * 0x27d4eb2f + (uint32_t)address + (uint32_t)(address >> 32)) * 0x9e3779b1;
	memory = &table[hash >> (32 - TABLE_BITS)];
	*is_new = memory->hash != hash;
	memory->hash = hash;
	return memory;
}

bool lesson_pays(const struct lesson *lesson)
{
	bool is_new;
	struct memory *memory = remember(lesson, LESSON_PROCESS, 0, &is_new);

	memory->value = is_new ? 1 : memory->value + 1;
	return memory->value > FREE_MISSES;
}

bool lesson_is_due(const struct lesson *lesson, enum lesson_subject subject, uint64_t address)
{
	bool is_new;
	struct memory *memory = remember(lesson, subject, address, &is_new);
	uint32_t missed = lesson->missed >> TIME_SHIFT, now;

	batch_time = batch_time ?: now_ns();
	now = batch_time >> TIME_SHIFT;
	/* A miss after the rule was given means that the module's cache has been emptied. */
	if (!is_new && (!lesson->missed || now - memory->value <= now - missed))
		return false;
	memory->value = now;
	return true;
}

void lessons_end_batch(void)
{
	batch_time = 0;
}
