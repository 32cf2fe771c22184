// SPDX-License-Identifier: GPL-2.0
/*
 * Follows ARM code forwards to find out how its function will return. ARM's tables
 * describe a frame only as it is at the function's calls, but a sample can fall in a
 * prologue or an epilogue, and much code has no table at all. All paths from an address
 * leave the function with the same stack, so it is enough to run any one of them on the
 * model: as far as a return, or a call that a table covers.
 */
#include "tools/common/unwind/arm/arm_trace.h"

#include <stddef.h>
#include <stdlib.h>

#include "tools/common/unwind/arm/arm_model.h"
#include "tools/common/unwind/arm/arm_prologue.h"

#define MAX_INSTRUCTIONS	4096
#define MAX_PATHS		256
/* In bytes: how far before a tail call its epilogue may restore the link register. */
#define EPILOGUE_SIZE		16
/* The registers that a function must preserve: r4 to r7, and r8 to r11. */
#define LOW_SAVED_REGISTERS	0x00f0
#define HIGH_SAVED_REGISTERS	0x0f00

struct path {
	uint32_t place;
	unsigned int conditionals;	/* instructions left in a Thumb IT block */
	/*
	 * The path skipped a conditional change of sp. The next conditional exit belongs
	 * with that epilogue, so the path must skip it too.
	 */
	bool skipped_epilogue;
	/*
	 * The path may have strayed into data or another function: it went on after a call
	 * that may never return, or after a computed jump.
	 */
	bool doubtful;
	struct op_arm_model model;	/* last, since only its start is copied */
};

struct trace {
	const struct op_code *code;
	uint32_t start;
	struct op_rule *rule;		/* the result */
	struct path **paths;		/* those still to follow, the oldest first */
	size_t path_count;
	struct op_address_table visited;
	bool out_of_memory;
	/* The table's rule at a loop or a computed jump, in case no path calls or returns. */
	struct op_rule last_resort;
	bool has_last_resort;
	/* What the prologue pushed. It is cached because finding it may mean a long search. */
	uint32_t pushed;
	bool knows_pushed;
};

enum outcome { GO_ON, DEAD_END, FOUND };

/* Queues a copy of @path that continues at @place. */
static void fork_path(struct trace *trace, const struct path *path, uint32_t place, bool doubtful)
{
	/* Most of a model is room for stack words, and few paths have written any. */
	size_t size = offsetof(struct path, model.slots) +
		      path->model.slot_count * sizeof(*path->model.slots);
	struct path *copy;

	if (trace->path_count == MAX_PATHS)
		return;
	copy = malloc(sizeof(*copy));
	trace->out_of_memory |= !copy;
	if (!copy)
		return;
	trace->paths[trace->path_count++] = memcpy(copy, path, size);
	copy->place = place;
	copy->conditionals = 0;
	copy->doubtful |= doubtful;
}

/*
 * Checks the return that a doubtful path has found. Data can easily look like a short pop.
 * It is very unlikely to look like a long one, with high registers, or like one that
 * restores exactly the registers that the prologue saved.
 */
static bool matches_prologue(struct trace *trace, const struct op_rule *rule)
{
	uint32_t restored = 0;

	if (op_value_is(rule->values[OP_ARM_PC], OP_SUM, OP_ARM_LR, 0))
		return true;
	for (unsigned int i = 0; i < OP_ARM_REGISTERS; i++)
		restored |= (uint32_t)(rule->values[i].how == OP_LOAD) << i;
	if (restored & HIGH_SAVED_REGISTERS)
		return true;
	if (!trace->knows_pushed)
		trace->pushed = op_arm_find_prologue(trace->code, trace->start).pushed;
	trace->knows_pushed = true;
	return trace->pushed >> OP_ARM_LR & 1 &&
	       !((trace->pushed ^ restored) & (LOW_SAVED_REGISTERS | HIGH_SAVED_REGISTERS));
}

/* The path leaves the function for @pc. */
static enum outcome leave(struct trace *trace, const struct path *path, struct op_value pc)
{
	if (!op_arm_model_return(&path->model, pc, trace->rule))
		return DEAD_END;
	return !path->doubtful || matches_prologue(trace, trace->rule) ? FOUND : DEAD_END;
}

/* Moves the model to the caller's frame. */
static void apply_rule(const struct op_rule *rule, struct op_arm_model *model)
{
	struct op_value values[OP_ARM_REGISTERS] = {};

	for (unsigned int i = 0; i < OP_ARM_REGISTERS; i++) {
		const struct op_value *value = &rule->values[i];

		if ((value->how != OP_SUM && value->how != OP_LOAD) || value->base >= OP_ARM_PC)
			continue;
		values[i] = op_plus(model->registers[value->base], value->offset);
		if (value->how == OP_LOAD)
			values[i] = op_arm_model_load(model, values[i]);
	}
	memcpy(model->registers, values, sizeof(values));
}

static bool apply_table(const struct op_code *code, uint32_t place, struct op_arm_model *model)
{
	struct op_rule table;

	if (!op_code_table_rule(code, place & ~1U, &table))
		return false;
	apply_rule(&table, model);
	return true;
}

/*
 * In a large function without a table, the way to a return can be thousands of instructions
 * long. Samples cluster in loops, so a path soon reaches a place that was traced before.
 */
static const struct op_rule *known_rule(const struct trace *trace, const struct path *path)
{
	const struct op_step *step = op_code_known_step(trace->code, path->place, true);

	if (!step || step->kind != OP_STEP_RULE || path->conditionals || path->skipped_epilogue)
		return NULL;
	return &step->rule;
}

/*
 * The path ends at a loop or a computed jump. Those are nearly always in the body of a
 * function, where its table is right, so keep the table's rule as a last resort.
 */
static enum outcome end_in_body(struct trace *trace, struct path *path)
{
	struct op_arm_model *model = &path->model;

	if (!trace->has_last_resort && !path->doubtful &&
	    apply_table(trace->code, path->place, model))
		trace->has_last_resort = op_arm_model_return(model, model->registers[OP_ARM_PC],
							     &trace->last_resort);
	return DEAD_END;
}

static bool writes(const struct op_arm_instruction *instruction, unsigned int number)
{
	if (instruction->kind == OP_ARM_ADD || instruction->kind == OP_ARM_CLOBBER)
		return instruction->rd == number;
	if (instruction->step && instruction->kind != OP_ARM_SWITCH && instruction->rn == number)
		return true;
	return instruction->kind == OP_ARM_LOAD &&
	       memchr(instruction->list, (int)number, instruction->count);
}

/* Whether the jump at @place comes just after a pop of lr, which makes it a tail call. */
static bool follows_epilogue(const struct op_code *code, uint32_t place)
{
	unsigned int step = place & 1 ? 2 : 4;

	for (uint32_t back = step; back <= EPILOGUE_SIZE; back += step) {
		struct op_arm_instruction earlier = op_arm_decode(code, place - back);

		if (writes(&earlier, OP_ARM_PC) && !earlier.conditional)
			break;
		if (earlier.kind == OP_ARM_LOAD && writes(&earlier, OP_ARM_SP) &&
		    writes(&earlier, OP_ARM_LR))
			return true;
	}
	return false;
}

/* Whether @value was loaded from a stack slot that the stack pointer has since passed. */
static bool was_popped(const struct op_arm_model *model, struct op_value value)
{
	struct op_value sp = model->registers[OP_ARM_SP];

	return value.how == OP_LOAD && sp.how == OP_SUM && value.base == sp.base &&
	       value.offset < sp.offset;
}

/* Follows an instruction that writes the pc: a return, a tail call or a computed jump. */
static enum outcome jump(struct trace *trace, struct path path,
			 const struct op_arm_instruction *instruction)
{
	bool load = instruction->kind == OP_ARM_LOAD, add = instruction->kind == OP_ARM_ADD;
	const struct op_value *registers = path.model.registers;
	unsigned int rn = instruction->rn;

	op_arm_model_run(&path.model, instruction);
	if ((load && writes(instruction, OP_ARM_SP)) || (add && rn == OP_ARM_LR) ||
	    (add && was_popped(&path.model, registers[OP_ARM_PC])))
		return leave(trace, &path, registers[OP_ARM_PC]);
	/*
	 * These are tail calls, which will return to lr. A linker's stub jumps through ip
	 * or a literal, and a jump to a helper in the vectors page adds an offset to a
	 * register.
	 */
	if (((load || add) && rn == OP_ARM_IP) || (load && rn == OP_ARM_PC) ||
	    (add && instruction->offset) || follows_epilogue(trace->code, path.place))
		return leave(trace, &path, registers[OP_ARM_LR]);
	/* Hand-written code often computes a jump into the unrolled loop that comes next. */
	if (!instruction->conditional)
		fork_path(trace, &path, path.place + instruction->size, true);
	return end_in_body(trace, &path);
}

static enum outcome call(struct trace *trace, struct path *path, uint32_t next)
{
	struct op_function function;

	op_arm_model_call(&path->model);
	if (apply_table(trace->code, path->place, &path->model))
		return leave(trace, path, path->model.registers[OP_ARM_PC]);
	/* Without a table, go on after the call, unless the function ends with it. */
	if (!op_code_function(trace->code, path->place, &function) ||
	    next - function.start < function.size)
		fork_path(trace, path, next, true);
	return DEAD_END;
}

/* The target of the first entry in a tbb or tbh table. Any case of a switch would do. */
static uint32_t first_case(const struct op_code *code, uint32_t table, unsigned int entry_size)
{
	struct op_cursor bytes = op_code_instructions(code, table & ~1U);

	return table + 2 * (entry_size == 1 ? op_u8(&bytes) : op_u16(&bytes));
}

/*
 * Skips a conditional instruction, as if its condition were false. If it is a branch or a
 * return, the path on which it is taken is tried as well.
 */
static enum outcome pass_over(struct trace *trace, struct path *path,
			      const struct op_arm_instruction *instruction)
{
	bool is_branch = instruction->kind == OP_ARM_BRANCH;

	if (!is_branch && !writes(instruction, OP_ARM_PC))
		path->skipped_epilogue |= writes(instruction, OP_ARM_SP);
	else if (path->skipped_epilogue)
		path->skipped_epilogue = false;
	else if (is_branch)
		fork_path(trace, path, instruction->target, false);
	else if (jump(trace, *path, instruction) == FOUND)
		return FOUND;
	path->place += instruction->size;
	return GO_ON;
}

static enum outcome step(struct trace *trace, struct path *path)
{
	struct op_arm_instruction instruction = op_arm_decode(trace->code, path->place);
	const struct op_rule *known = known_rule(trace, path);
	uint32_t next = path->place + instruction.size;

	if (known) {
		apply_rule(known, &path->model);
		return leave(trace, path, path->model.registers[OP_ARM_PC]);
	}
	if (trace->visited.count == MAX_INSTRUCTIONS ||
	    op_address_table_get(&trace->visited, path->place))
		return end_in_body(trace, path);
	if (!op_address_table_add(&trace->visited, path->place, trace)) {
		trace->out_of_memory = true;
		return DEAD_END;
	}
	if (path->conditionals) {
		path->conditionals--;
		instruction.conditional = true;
	}
	if (instruction.conditional)
		return pass_over(trace, path, &instruction);
	if (writes(&instruction, OP_ARM_PC))
		return jump(trace, *path, &instruction);

	switch (instruction.kind) {
	case OP_ARM_INVALID:
		return DEAD_END;
	case OP_ARM_CALL:
		return call(trace, path, next);
	case OP_ARM_BRANCH:
		next = instruction.target;
		break;
	case OP_ARM_SWITCH:
		next = first_case(trace->code, next, instruction.step);
		break;
	case OP_ARM_IF_THEN:
		path->conditionals = instruction.count;
		break;
	default:
		op_arm_model_run(&path->model, &instruction);
	}
	path->place = next;
	return GO_ON;
}

/* Removes the oldest path that is not doubtful from the queue, or else the oldest of all. */
static struct path *take_path(struct trace *trace)
{
	struct path **paths = trace->paths, *path;
	size_t chosen = 0;

	while (chosen < trace->path_count && paths[chosen]->doubtful)
		chosen++;
	if (chosen == trace->path_count)
		chosen = 0;
	path = paths[chosen];
	trace->path_count--;
	for (; chosen < trace->path_count; chosen++)
		paths[chosen] = paths[chosen + 1];
	return path;
}

bool op_arm_trace_rule(const struct op_code *code, uint32_t place, bool after_call,
		       struct op_rule *rule)
{
	struct path *paths[MAX_PATHS];
	struct trace trace = { .code = code, .start = place, .rule = rule, .paths = paths };
	enum outcome outcome = DEAD_END;
	struct path path = {};

	op_arm_model_init(&path.model);
	if (after_call)
		op_arm_model_call(&path.model);
	fork_path(&trace, &path, place, after_call);
	while (outcome != FOUND && trace.path_count && !trace.out_of_memory) {
		struct path *taken = take_path(&trace);

		/* Doubtful paths are taken last, and the last resort is better than any of them. */
		outcome = taken->doubtful && trace.has_last_resort ? DEAD_END : GO_ON;
		while (outcome == GO_ON)
			outcome = step(&trace, taken);
		free(taken);
	}
	while (trace.path_count)
		free(paths[--trace.path_count]);
	op_address_table_clear(&trace.visited, NULL);
	if (trace.out_of_memory)
		return false;
	if (outcome != FOUND)
		*rule = trace.last_resort;
	return outcome == FOUND || trace.has_last_resort;
}
