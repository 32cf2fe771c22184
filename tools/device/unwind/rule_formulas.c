// SPDX-License-Identifier: GPL-2.0
/*
 * The handler tracks only the stack pointer, the frame pointers and the link register, and
 * evaluates no DWARF expression. A step that needs more becomes a rule to copy the stack, and
 * the recorder unwinds each such copy itself.
 */
#include "tools/common/unwind/dwarf_expression.h"
#include "tools/device/unwind/rule_formulas.h"

/* Any address does as the stack pointer of an expression that reads no memory. */
#define SOME_STACK	0x10000000

static const struct op_rule_step copy = { .kind = OP_RULE_COPY };

static enum op_rule_register tracked_as(const struct op_machine *machine, unsigned int number)
{
	if (number == machine->sp)
		return OP_RULE_SP;
	if (number == machine->fp)
		return OP_RULE_FP;
	if (machine->second_fp && number == machine->second_fp)
		return OP_RULE_SECOND_FP;
	if (machine->link_register && number == machine->link_register)
		return OP_RULE_LINK;
	return number == OP_CFA ? OP_RULE_CALLER_SP : OP_RULE_ZERO;
}

static int32_t formula_of(const struct op_machine *machine, struct op_value value)
{
	enum op_rule_register base = tracked_as(machine, value.base);

	if ((value.how != OP_SUM && value.how != OP_LOAD) || base == OP_RULE_ZERO ||
	    value.offset > OP_FORMULA_MAX_OFFSET || value.offset < -OP_FORMULA_MAX_OFFSET)
		return OP_FORMULA_LOST;
	return value.offset * (1 << OP_FORMULA_OFFSET_SHIFT) +
	       (value.how == OP_LOAD ? OP_FORMULA_LOAD : 0) + (int32_t)base;
}

static int32_t frame_pointer_formula(const struct op_machine *machine, const struct op_rule *rule,
				     unsigned int number)
{
	struct op_value value = rule->values[number];

	/* In an epilogue, a table may still give the slot of a register that has been popped. */
	if (op_value_is(value, OP_SUM, number, 0) ||
	    (value.how == OP_LOAD && value.base == machine->sp && value.offset < 0))
		return 0;
	return formula_of(machine, value);
}

static struct op_rule_step translate(const struct op_machine *machine, const struct op_rule *rule,
				     struct op_value cfa)
{
	struct op_value sp = rule->values[machine->sp];
	bool sp_is_cfa = op_value_is(sp, OP_SUM, OP_CFA, 0);
	struct op_rule_step step = {
		.sp = formula_of(machine, sp_is_cfa ? cfa : sp),
		.pc = formula_of(machine, rule->values[machine->pc]),
		.fp = frame_pointer_formula(machine, rule, machine->fp),
		.second_fp = machine->second_fp ?
			     frame_pointer_formula(machine, rule, machine->second_fp) : 0,
	};

	/* The handler knows the CFA only as the caller's stack pointer. */
	if (!sp_is_cfa && rule->cfa.how != OP_UNKNOWN && rule->cfa.how != OP_SUM)
		return copy;
	if (rule->signal || rule->outermost || step.sp == OP_FORMULA_LOST || step.pc == OP_FORMULA_LOST)
		return copy;
	return step;
}

struct op_rule_step translate_rule(const struct op_machine *machine, const struct op_rule *rule)
{
	return translate(machine, rule, rule->cfa);
}

/*
 * The CFA of an x86 linker stub is an expression of the stack pointer and the pc. At one place
 * the pc is a constant, so the expression comes down to a sum.
 */
static struct op_value cfa_at_this_place(const struct op_walk *walk)
{
	const struct op_machine *machine = walk->state.machine;
	const struct op_rule *rule = &walk->step->rule;
	struct op_frame_state state;
	uint64_t cfa;

	if (rule->cfa.how != OP_COMPUTE)
		return rule->cfa;
	state = (struct op_frame_state){
		.machine = machine, .known = 1ULL << machine->sp | 1ULL << machine->pc,
	};
	state.registers[machine->sp] = SOME_STACK;
	state.registers[machine->pc] = walk->state.registers[machine->pc];
	if (!op_dwarf_evaluate(op_cursor(rule->expressions + rule->cfa.offset, rule->cfa.length,
					 rule->swap), &state, false, &cfa))
		return (struct op_value){};
	return op_sum(machine->sp, (int32_t)(cfa - SOME_STACK));
}

struct op_rule_step translate_step(const struct op_walk *walk)
{
	enum op_step_kind kind = walk->step->kind;
	struct op_rule_step step;

	if (kind == OP_STEP_OUTERMOST)
		return (struct op_rule_step){ .kind = OP_RULE_OUTERMOST };
	if (kind == OP_STEP_PAST_OUTERMOST)
		return (struct op_rule_step){ .kind = OP_RULE_END_MARK };
	if (kind != OP_STEP_RULE && kind != OP_STEP_GUESS)
		return copy;
	step = translate(walk->state.machine, &walk->step->rule, cfa_at_this_place(walk));
	/* A call overwrites the link register. */
	if (!walk->interrupted && (step.pc & OP_FORMULA_BASE_MASK) == OP_RULE_LINK)
		return copy;
	if (kind == OP_STEP_GUESS && step.kind == OP_RULE_STEP)
		step.kind = OP_RULE_LAST_STEP;
	return step;
}
