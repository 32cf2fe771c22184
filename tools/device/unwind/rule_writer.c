// SPDX-License-Identifier: GPL-2.0
/* Gathers the places of each rule into blocks, and writes those to the module in batches. */
#include <errno.h>
#include <sys/param.h>

#include "tools/common/write_fully.h"
#include "tools/device/module/oprofilefs.h"
#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/os/text.h"
#include "tools/device/unwind/rule_formulas.h"
#include "tools/device/unwind/rule_writer.h"

static int rules_fd = -1;
static struct op_unwind_rule queue[256];
static int queued;

/* One rule, for as many places as are added to it. */
struct teaching {
	struct op_unwind_rule rule;
	const struct op_machine *machine;
	const struct lesson *lesson;
	uint64_t bias;			/* from the file's addresses to the process's */
	/* Its first entry in the queue, and the one that got the last place; or NULL. */
	struct op_unwind_rule *first, *current;
	bool skips_rule;
};

static void give_up(void)
{
	warn_user("the module takes no unwind rules (%s), so every sample will copy its stack",
		  strerror(errno));
	close_fd(&rules_fd);
}

void rule_writer_open(void)
{
	if (rules_fd < 0)
		rules_fd = fs_try_open_unwind_rules();
	if (rules_fd < 0)
		give_up();
}

void rule_writer_flush(void)
{
	size_t size = queued * sizeof(*queue);

	if (size && rules_fd >= 0 && write_fully(rules_fd, queue, size) != size)
		give_up();
	queued = 0;
}

static uint32_t bits_below(unsigned int count)
{
	return count < 32 ? (1U << count) - 1 : UINT32_MAX;
}

static struct op_unwind_rule *find_or_add_entry(struct teaching *teaching, uint64_t block)
{
	struct op_unwind_rule *entry = teaching->current;

	/* Places come mostly in order. If an earlier entry is missed, the module merges the two. */
	if (entry) {
		while (entry > teaching->first && entry->block > block)
			entry--;
		while (entry + 1 < queue + queued && entry->block < block)
			entry++;
		if (entry->block == block)
			return entry;
	}
	if (queued == ARRAY_SIZE(queue))
		rule_writer_flush();
	entry = &queue[queued++];
	*entry = teaching->rule;
	entry->block = block;
	if (!teaching->current || entry == queue)
		teaching->first = entry;
	return entry;
}

static inline struct op_unwind_rule *entry_for(struct teaching *teaching, uint64_t block)
{
	if (!teaching->current || teaching->current->block != block)
		teaching->current = find_or_add_entry(teaching, block);
	return teaching->current;
}

/* Adds @count consecutive places, which are given as addresses of the file. */
static void add_places(struct teaching *teaching, bool returns, uint64_t first, unsigned int count)
{
	uint64_t block = (first + teaching->bias) & ~(OP_RULE_BLOCK - 1ULL);
	unsigned int start = (first + teaching->bias) % OP_RULE_BLOCK, end = start + count;

	/* The places of a skipped rule are left to be missed, and may then get rules of their own. */
	for (; !teaching->skips_rule && block; block += OP_RULE_BLOCK, end -= OP_RULE_BLOCK, start = 0) {
		__u32 *places = entry_for(teaching, block)->places[returns];

		if (start < 32)
			places[0] |= bits_below(end) >> start << start;
		if (end > 32)
			places[1] |= bits_below(end - 32) & UINT32_MAX << (MAX(start, 32) - 32);
		if (end <= OP_RULE_BLOCK)
			break;
	}
}

static void add_interrupted(void *context, uint64_t first, unsigned int count)
{
	add_places(context, false, first, count);
}

static void add_returned_to(void *context, uint64_t first, unsigned int count)
{
	struct teaching *teaching = context;
	uint64_t place = first + teaching->bias, block = place & ~(OP_RULE_BLOCK - 1ULL);

	/* A call overwrites the link register. */
	if ((teaching->rule.step.pc & OP_FORMULA_BASE_MASK) == OP_RULE_LINK)
		return;
	/* The quick way for a single return address, which is how a survey gives them all. */
	if (count == 1 && block && !teaching->skips_rule)
		entry_for(teaching, block)->places[true][place / 32 % 2] |= 1U << place % 32;
	else
		add_places(teaching, true, first, count);
}

static void begin_step(struct teaching *teaching, struct op_rule_step step)
{
	teaching->rule.step = step;
	teaching->current = NULL;
	teaching->skips_rule = false;
}

static void begin_rule(void *context, const struct op_rule *rule)
{
	struct teaching *teaching = context;

	begin_step(context, translate_rule(teaching->machine, rule));
	teaching->skips_rule = teaching->rule.step.kind != OP_RULE_STEP;
}

static bool begin_function(void *context, uint64_t start)
{
	struct teaching *teaching = context;

	return lesson_is_due(teaching->lesson, LESSON_FUNCTION, start + teaching->bias);
}

void rule_writer_add(const struct op_walk *walk, const struct lesson *lesson)
{
	const struct op_machine *machine = walk->state.machine;
	const struct op_code *code = walk->location.code;
	uint64_t pc = walk->state.registers[machine->pc];
	struct teaching teaching;
	const struct op_rule_sink sink = {
		&teaching, begin_function, begin_rule, add_interrupted, add_returned_to,
	};

	if (!lesson_is_due(lesson, walk->interrupted ? LESSON_INTERRUPTED : LESSON_RETURN, pc))
		return;
	teaching = (struct teaching){
		{ .pid = lesson->pid, .epoch = lesson->epoch }, machine, lesson, .bias = pc - walk->place,
	};
	begin_step(&teaching, translate_step(walk));
	add_places(&teaching, !walk->interrupted, walk->place, 1);
	/* Samples fall on any instruction, so one rule for each would take too long to learn. */
	if (walk->location.generated)
		add_places(&teaching, !walk->interrupted, walk->place - pc % OP_RULE_BLOCK, OP_RULE_BLOCK);
	/* Most callers are never sampled themselves, and make few calls, so they get no more. */
	if (!lesson->missed && !walk->interrupted)
		return;
	if (!code || walk->step->kind != OP_STEP_RULE || walk->step->rule.signal)
		return;
	if (machine->describe_function &&
	    machine->describe_function(code, walk->place, walk->interrupted, &sink))
		return;
	if (walk->interrupted && machine->find_places_of_rule)
		machine->find_places_of_rule(code, walk->place, &walk->step->rule, add_interrupted,
					     &teaching);
}
