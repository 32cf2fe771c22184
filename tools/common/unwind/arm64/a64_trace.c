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

static bool lowers_sp(const struct op_a64_instruction *instruction)
{
	if (instruction->base != OP_A64_SP)
		return false;
	return instruction->kind == OP_A64_ADD ?
	       instruction->registers[0] == OP_A64_SP && instruction->offset < 0 :
	       instruction->adjustment < 0;
}

static bool raises_sp(const struct op_a64_instruction *instruction)
{
	return instruction->base == OP_A64_SP &&
	       (instruction->adjustment > 0 ||
		(instruction->registers[0] == OP_A64_SP && instruction->offset > 0));
}

static bool saves_link(const struct op_a64_instruction *instruction)
{
	return instruction->kind == OP_A64_STORE && instruction->base == OP_A64_SP &&
	       (instruction->registers[0] == OP_A64_LR || instruction->registers[1] == OP_A64_LR);
}

/*
 * Finds where the function that makes the call at @call begins its frame, or returns 0. It has
 * saved x30, in the same straight code that lowers sp. No function ends with straight code.
 */
static uint64_t find_prologue(const struct op_code *code, uint64_t call)
{
	struct op_function function;
	uint64_t lowest = call > OP_A64_PROLOGUE_REACH ? call - OP_A64_PROLOGUE_REACH : 0, start = 0;
	bool has_saved = false;

	if (op_code_function(code, call, &function) && function.start > lowest)
		lowest = function.start;
	for (uint64_t at = call; at >= lowest + OP_A64_SIZE;) {
		struct op_a64_instruction instruction = op_a64_decode(code, at -= OP_A64_SIZE);

		has_saved |= saves_link(&instruction);
		if (has_saved && lowers_sp(&instruction))
			start = at;
		if (op_a64_is_straight(&instruction))
			continue;
		if (start)
			break;
		has_saved = false;
	}
	return start;
}

/* A function makes all its calls with the frame of its prologue, or else has set x29. */
static bool prologue_rule(const struct op_code *code, uint64_t call, struct op_rule *rule)
{
	struct op_value saved[OP_REGISTERS] = { [OP_A64_FP] = op_sum(OP_A64_FP, 0) };
	uint64_t at = find_prologue(code, call);
	unsigned int base = OP_A64_SP;
	struct trace trace;

	begin(&trace);
	for (; at && at < call; at += OP_A64_SIZE) {
		struct op_a64_instruction instruction = op_a64_decode(code, at);

		if (!op_a64_is_straight(&instruction) || raises_sp(&instruction) ||
		    !execute(&trace, &instruction))
			break;
	}
	if (trace.values[OP_A64_FP].how == OP_SUM && trace.values[OP_A64_FP].base == OP_A64_SP)
		base = OP_A64_FP;
	for (unsigned int i = trace.store_count; i--;) {
		struct op_value address = trace.stores[i].address, value = trace.stores[i].value;

		if (value.how == OP_SUM && !value.offset && address.how == OP_SUM)
			saved[value.base] = op_load(base, address.offset - trace.values[base].offset);
	}
	return trace.values[base].how == OP_SUM &&
	       make_rule(code, op_sum(base, -trace.values[base].offset), saved[OP_A64_FP],
			 saved[OP_A64_LR], rule);
}

/* Expresses a value of a later place's rule in the registers with which the trace began. */
static struct op_value rebase(const struct trace *trace, struct op_value value)
{
	struct op_value sum = {};

	if (value.base < OP_REGISTERS)
		sum = op_plus(trace->values[value.base], value.offset);
	if (value.how == OP_LOAD)
		return load(trace, sum);
	return value.how == OP_SUM ? sum : (struct op_value){};
}

static bool rebase_rule(const struct op_code *code, const struct trace *trace,
			const struct op_rule *there, struct op_rule *rule)
{
	return make_rule(code, rebase(trace, there->values[OP_A64_SP]),
			 rebase(trace, there->values[OP_A64_FP]),
			 rebase(trace, there->values[OP_A64_PC]), rule);
}

/* An indirect jump is a tail call if an epilogue precedes it, and otherwise a switch. */
static bool follows_epilogue(const struct op_code *code, uint64_t address)
{
	for (unsigned int back = 1; back <= 2; back++) {
		struct op_a64_instruction before = op_a64_decode(code, address - back * OP_A64_SIZE);

		if (raises_sp(&before))
			return true;
	}
	return false;
}

/* What gives the rule at a call, where a trace ends. */
enum rule_source { TABLE, PROLOGUE };

static bool trace_to(enum rule_source source, const struct op_code *code, uint64_t place,
		     bool interrupted, struct op_rule *rule)
{
	struct op_rule there;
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
		if (source == TABLE && (kind == OP_A64_CALL || kind == OP_A64_INDIRECT_JUMP) &&
		    op_code_table_rule(code, place, &there))
			return !there.outermost && rebase_rule(code, &trace, &there, rule);
		/* Only a call shows that a function has a prologue. */
		if (source == PROLOGUE && kind == OP_A64_CALL)
			return prologue_rule(code, place, &there) && rebase_rule(code, &trace, &there, rule);
		if (source == PROLOGUE && kind == OP_A64_INDIRECT_JUMP && op_a64_is_switch(code, place))
			kind = OP_A64_PLAIN;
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

bool op_a64_trace_rule(const struct op_code *code, uint64_t place, bool interrupted,
		       struct op_rule *rule)
{
	return trace_to(TABLE, code, place, interrupted, rule);
}

bool op_a64_prologue_rule(const struct op_code *code, uint64_t place, bool interrupted,
			  struct op_rule *rule)
{
	return interrupted ? trace_to(PROLOGUE, code, place, true, rule) :
			     prologue_rule(code, place - OP_A64_SIZE, rule);
}
