// SPDX-License-Identifier: GPL-2.0
/*
 * Runs the code forward from a place, with sp, x29 and x30 as formulas of their first values.
 * At a return, they are the caller's. At a call, the table takes over, since every compiler's
 * table is exact there.
 *
 * Any path will do: a function's frame is the same at an instruction however it is reached.
 * Other writes to x29 and x30 can be ignored, because a function saves them before those.
 */
#include "tools/common/unwind/arm64/a64_trace.h"

#define MAX_INSTRUCTIONS	1024
#define MAX_BRANCHES		64
#define MAX_STORES		6

struct trace {
	/* The value of OP_A64_OTHER stays unknown. */
	struct op_value values[OP_REGISTERS];
	/* What the trace has stored, which the copy of the stack does not have yet. */
	struct {
		struct op_value address, value;
	} stores[MAX_STORES];
	unsigned int store_count;
	uint64_t branches[MAX_BRANCHES];
	unsigned int branch_count;
};

static void begin(struct trace *trace)
{
	*trace = (struct trace){};
	for (unsigned int i = OP_A64_FP; i <= OP_A64_SP; i++)
		trace->values[i] = op_sum(i, 0);
}

static struct op_value load(const struct trace *trace, struct op_value address)
{
	if (address.how != OP_SUM)
		return (struct op_value){};
	for (unsigned int i = trace->store_count; i--;) {
		if (op_value_is(trace->stores[i].address, OP_SUM, address.base, address.offset))
			return trace->stores[i].value;
	}
	return op_load(address.base, address.offset);
}

/* Returns false if the trace has no room to remember a store. */
static bool execute(struct trace *trace, const struct op_a64_instruction *instruction)
{
	struct op_value base = trace->values[instruction->base];

	for (unsigned int i = 0; i < 2; i++) {
		struct op_value address = op_plus(base, instruction->offset + 8 * i);
		unsigned int number = instruction->registers[i];

		if (number == OP_A64_OTHER)
			continue;
		if (instruction->kind == OP_A64_ADD) {
			trace->values[number] = address;
		} else if (instruction->kind == OP_A64_LOAD) {
			trace->values[number] = load(trace, address);
		} else if (instruction->base == OP_A64_SP) {
			if (trace->store_count == MAX_STORES)
				return false;
			trace->stores[trace->store_count].address = address;
			trace->stores[trace->store_count++].value = trace->values[number];
		}
	}
	if (instruction->adjustment)
		trace->values[instruction->base] = op_plus(base, instruction->adjustment);
	return true;
}

bool op_a64_changes_frame(const struct op_a64_instruction *instruction)
{
	return instruction->registers[0] != OP_A64_OTHER ||
	       instruction->registers[1] != OP_A64_OTHER ||
	       (instruction->adjustment && instruction->base != OP_A64_OTHER);
}

/* A branch is first not taken. If the trace comes back to it, that was a loop, so take it. */
static bool takes_branch(struct trace *trace, uint64_t address)
{
	for (unsigned int i = 0; i < trace->branch_count; i++) {
		if (trace->branches[i] == address) {
			trace->branches[i] = trace->branches[--trace->branch_count];
			return true;
		}
	}
	if (trace->branch_count < MAX_BRANCHES)
		trace->branches[trace->branch_count++] = address;
	return false;
}

static bool make_rule(const struct op_code *code, struct op_value sp, struct op_value fp,
		      struct op_value pc, struct op_rule *rule)
{
	if (sp.how != OP_SUM || !pc.how)
		return false;
	op_rule_init(rule, code->source.machine);
	rule->values[OP_A64_SP] = sp;
	rule->values[OP_A64_FP] = fp;
	rule->values[OP_A64_PC] = pc;
	return true;
}

/* Expresses a value of the table's rule in the registers with which the trace began. */
static struct op_value rebase(const struct trace *trace, struct op_value value)
{
	struct op_value sum = {};

	if (value.base < OP_REGISTERS)
		sum = op_plus(trace->values[value.base], value.offset);
	if (value.how == OP_LOAD)
		return load(trace, sum);
	return value.how == OP_SUM ? sum : (struct op_value){};
}

/* An indirect jump is a tail call if an epilogue precedes it, and otherwise a switch. */
static bool follows_epilogue(const struct op_code *code, uint64_t address)
{
	for (unsigned int back = 1; back <= 2; back++) {
		struct op_a64_instruction before = op_a64_decode(code, address - back * OP_A64_SIZE);

		if (before.base == OP_A64_SP &&
		    (before.adjustment > 0 ||
		     (before.registers[0] == OP_A64_SP && before.offset > 0)))
			return true;
	}
	return false;
}

bool op_a64_trace_rule(const struct op_code *code, uint64_t place, bool interrupted,
		       struct op_rule *rule)
{
	struct op_rule table;
	struct trace trace;

	begin(&trace);
	if (!interrupted)
		trace.values[OP_A64_LR] = (struct op_value){};
	for (unsigned int left = MAX_INSTRUCTIONS; left; left--) {
		struct op_a64_instruction instruction = op_a64_decode(code, place);
		enum op_a64_kind kind = instruction.kind;

		if (kind == OP_A64_RETURN ||
		    (kind == OP_A64_INDIRECT_JUMP && follows_epilogue(code, place)))
			return make_rule(code, trace.values[OP_A64_SP], trace.values[OP_A64_FP],
					 trace.values[OP_A64_LR], rule);
		if ((kind == OP_A64_CALL || kind == OP_A64_INDIRECT_JUMP) &&
		    op_code_table_rule(code, place, &table))
			return !table.outermost &&
			       make_rule(code, rebase(&trace, table.values[OP_A64_SP]),
					 rebase(&trace, table.values[OP_A64_FP]),
					 rebase(&trace, table.values[OP_A64_PC]), rule);
		if (kind == OP_A64_STOP || kind == OP_A64_INDIRECT_JUMP ||
		    !execute(&trace, &instruction))
			return false;
		/*
		 * If the call never returns, the trace runs on into another function. That one
		 * returns to this unknown value, so no rule comes of it.
		 */
		if (kind == OP_A64_CALL)
			trace.values[OP_A64_LR] = (struct op_value){};
		if (kind == OP_A64_JUMP ||
		    (kind == OP_A64_CONDITIONAL_JUMP && takes_branch(&trace, place)))
			place = instruction.target;
		else
			place += OP_A64_SIZE;
	}
	return false;
}

bool op_a64_prologue_rule(const struct op_code *code, uint64_t place, struct op_rule *rule)
{
	struct op_value saved[OP_REGISTERS] = { [OP_A64_FP] = op_sum(OP_A64_FP, 0) }, sp;
	struct op_function function;
	struct trace trace;

	if (!op_code_function(code, place - OP_INTO_CALL, &function) ||
	    place - function.start > (uint64_t)MAX_INSTRUCTIONS * OP_A64_SIZE)
		return false;
	begin(&trace);
	for (uint64_t at = function.start; at < place; at += OP_A64_SIZE) {
		struct op_a64_instruction instruction = op_a64_decode(code, at);

		if (instruction.kind == OP_A64_CALL)
			break;
		if (!execute(&trace, &instruction))
			return false;
	}
	sp = trace.values[OP_A64_SP];
	for (unsigned int i = 0; i < trace.store_count; i++) {
		struct op_value value = trace.stores[i].value;

		if (value.how == OP_SUM && !value.offset)
			saved[value.base] = op_load(OP_A64_SP,
						    trace.stores[i].address.offset - sp.offset);
	}
	return sp.how == OP_SUM &&
	       make_rule(code, op_sum(OP_A64_SP, -sp.offset), saved[OP_A64_FP], saved[OP_A64_LR], rule);
}
