// SPDX-License-Identifier: GPL-2.0
/*
 * The handler tracks only the stack pointer, the frame pointers and the link register, and
 * evaluates no DWARF expression. A step that needs more becomes a rule to copy the stack, and
 * the recorder unwinds each such copy itself.
 */
#include <errno.h>

#include "tools/common/unwind/dwarf_expression.h"
#include "tools/common/write_fully.h"
#include "tools/device/module/oprofilefs.h"
#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/os/text.h"
#include "tools/device/unwind/rule_writer.h"

/* Any address does as the stack pointer of an expression that reads no memory. */
#define SOME_STACK	0x10000000

static int rules_fd = -1;
static struct op_unwind_rule queue[128];
static unsigned int queued;

/* One rule, for as many places as are added to it. */
struct teaching {
	struct op_unwind_rule rule;
	uint64_t bias;			/* from the file's addresses to the process's */
	unsigned int first;		/* the index of its first entry in the queue */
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

static enum op_rule_register tracked_as(const struct op_walk *walk, unsigned int number)
{
	const struct op_machine *machine = walk->state.machine;

	if (number == machine->sp)
		return OP_RULE_SP;
	if (number == machine->fp)
		return OP_RULE_FP;
	if (machine->second_fp && number == machine->second_fp)
		return OP_RULE_SECOND_FP;
	if (machine->link_register && number == machine->link_register && walk->interrupted)
		return OP_RULE_LINK;
	return number == OP_CFA ? OP_RULE_CALLER_SP : OP_RULE_ZERO;
}

static int32_t formula_of(const struct op_walk *walk, struct op_value value)
{
	enum op_rule_register base = tracked_as(walk, value.base);

	if ((value.how != OP_SUM && value.how != OP_LOAD) || base == OP_RULE_ZERO ||
	    value.offset > OP_FORMULA_MAX_OFFSET || value.offset < -OP_FORMULA_MAX_OFFSET)
		return OP_FORMULA_LOST;
	return value.offset * (1 << OP_FORMULA_OFFSET_SHIFT) +
	       (value.how == OP_LOAD ? OP_FORMULA_LOAD : 0) + (int32_t)base;
}

static int32_t frame_pointer_formula(const struct op_walk *walk, unsigned int number)
{
	struct op_value value = walk->step->rule.values[number];

	/* In an epilogue, a table may still give the slot of a register that has been popped. */
	if (op_value_is(value, OP_SUM, number, 0) ||
	    (walk->interrupted && value.how == OP_LOAD && value.base == walk->state.machine->sp &&
	     value.offset < 0))
		return 0;
	return formula_of(walk, value);
}

/*
 * The CFA of an x86 linker stub is an expression of the stack pointer and the pc. At one place
 * the pc is a constant, so the expression comes down to a sum.
 */
static struct op_value cfa_at_this_place(const struct op_walk *walk)
{
	const struct op_machine *machine = walk->state.machine;
	const struct op_rule *rule = &walk->step->rule;
	struct op_frame_state state = {
		.machine = machine, .known = 1ULL << machine->sp | 1ULL << machine->pc,
	};
	uint64_t cfa;

	if (rule->cfa.how != OP_COMPUTE)
		return rule->cfa;
	state.registers[machine->sp] = SOME_STACK;
	state.registers[machine->pc] = walk->state.registers[machine->pc];
	if (!op_dwarf_evaluate(op_cursor(rule->expressions + rule->cfa.offset, rule->cfa.length,
					 rule->swap), &state, false, &cfa))
		return (struct op_value){};
	return op_sum(machine->sp, (int32_t)(cfa - SOME_STACK));
}

static struct op_rule_step translate(const struct op_walk *walk)
{
	const struct op_machine *machine = walk->state.machine;
	const struct op_rule_step copy = { .kind = OP_RULE_COPY };
	const struct op_step *step = walk->step;
	struct op_value sp = step->rule.values[machine->sp];
	bool sp_is_cfa = op_value_is(sp, OP_SUM, OP_CFA, 0);
	struct op_rule_step result;

	if (step->kind == OP_STEP_OUTERMOST)
		return (struct op_rule_step){ .kind = OP_RULE_OUTERMOST };
	if ((step->kind != OP_STEP_RULE && step->kind != OP_STEP_GUESS) || step->rule.signal)
		return copy;
	/* The handler knows the CFA only as the caller's stack pointer. */
	if (!sp_is_cfa && step->rule.cfa.how != OP_UNKNOWN && step->rule.cfa.how != OP_SUM)
		return copy;
	result = (struct op_rule_step){
		.sp = formula_of(walk, sp_is_cfa ? cfa_at_this_place(walk) : sp),
		.pc = formula_of(walk, step->rule.values[machine->pc]),
		.fp = frame_pointer_formula(walk, machine->fp),
		.second_fp = machine->second_fp ? frame_pointer_formula(walk, machine->second_fp) : 0,
		.kind = step->kind == OP_STEP_GUESS ? OP_RULE_LAST_STEP : OP_RULE_STEP,
	};
	return result.sp == OP_FORMULA_LOST || result.pc == OP_FORMULA_LOST ? copy : result;
}

static void add_to_block(struct teaching *teaching, uint64_t block, uint32_t places)
{
	block |= teaching->rule.block;
	for (unsigned int i = queued; i-- > teaching->first;) {
		if (queue[i].block == block) {
			queue[i].places |= places;
			return;
		}
	}
	if (block < OP_RULE_BLOCK)
		return;
	if (queued == ARRAY_SIZE(queue)) {
		rule_writer_flush();
		teaching->first = 0;
	}
	queue[queued] = teaching->rule;
	queue[queued].block = block;
	queue[queued++].places = places;
}

/* Adds @count consecutive places, which are given as addresses of the file. */
static void add_places(void *context, uint64_t first, unsigned int count)
{
	struct teaching *teaching = context;

	for (first += teaching->bias; count;) {
		unsigned int inside = first % OP_RULE_BLOCK, taken = OP_RULE_BLOCK - inside;

		if (taken > count)
			taken = count;
		add_to_block(teaching, first - inside, UINT32_MAX >> (OP_RULE_BLOCK - taken) << inside);
		first += taken;
		count -= taken;
	}
}

void rule_writer_add(const struct op_walk *walk, uint32_t pid, uint32_t epoch)
{
	const struct op_machine *machine = walk->state.machine;
	struct teaching teaching = {
		{ walk->interrupted ? 0 : OP_RULE_RETURNS, pid, epoch, .step = translate(walk) },
		.bias = walk->state.registers[machine->pc] - walk->place, .first = queued,
	};

	add_places(&teaching, walk->place, 1);
	/* Samples fall on any instruction, so one rule for each would take too long to learn. */
	if (walk->interrupted && walk->location.code && walk->step->kind == OP_STEP_RULE &&
	    machine->find_places_of_rule)
		machine->find_places_of_rule(walk->location.code, walk->place, &walk->step->rule,
					     add_places, &teaching);
}
