// SPDX-License-Identifier: GPL-2.0
/* Applies a rule to a frame's registers and stack. This runs for every frame of every sample. */
#include "tools/common/unwind/frame_rule.h"

#include "tools/common/unwind/dwarf_expression.h"

void op_rule_init(struct op_rule *rule, const struct op_machine *machine)
{
	*rule = (struct op_rule){};
	for (unsigned int i = 0; i < machine->pc; i++) {
		rule->values[i].how = OP_SUM;
		rule->values[i].base = i;
	}
}

void op_rule_by_frame_pointer(struct op_rule *rule, const struct op_machine *machine)
{
	op_rule_init(rule, machine);
	rule->values[machine->fp] = op_load(machine->fp, 0);
	rule->values[machine->pc] = op_load(machine->fp, (int32_t)machine->word);
	rule->values[machine->sp] = op_sum(machine->fp, 2 * (int32_t)machine->word);
}

/* Computes the caller's register @number, or the CFA. Returns whether it is known. */
static bool evaluate(const struct op_rule *rule, struct op_frame_state *state, unsigned int number,
		     uint64_t *result)
{
	const struct op_value *value = number == OP_CFA ? &rule->cfa : &rule->values[number];
	const struct op_machine *machine = state->machine;

	if (value->how >= OP_COMPUTE) {
		struct op_cursor expression =
			op_cursor(rule->expressions + value->offset, value->length, rule->swap);

		if (!op_dwarf_evaluate(expression, state, number != OP_CFA, result))
			return false;
	} else if (value->how != OP_UNKNOWN && op_state_knows(state, value->base)) {
		*result = state->registers[value->base] + value->offset;
	} else {
		return false;
	}
	*result = op_wrap_to_word(machine, *result);
	if (value->how == OP_SUM || value->how == OP_COMPUTE)
		return true;
	/*
	 * In an epilogue, a table may still give the stack slot of a register that has
	 * been popped. The slot is then below the copy, and the register is restored.
	 */
	if (*result < state->stack_start && number < machine->pc && number != machine->sp) {
		*result = state->registers[number];
		return op_state_knows(state, number);
	}
	return op_state_read(state, *result, result);
}

/* Nearly every value is a saved register within the copy. Returns false for any other. */
static inline bool load_quickly(struct op_value value, const struct op_frame_state *state,
				uint64_t *result)
{
	uint64_t at = state->registers[value.base] + value.offset - state->stack_start;
	uint32_t narrow;

	if (value.how != OP_LOAD || !op_state_knows(state, value.base) || state->stack.swap ||
	    at >= state->stack.left || state->stack.left - (size_t)at < sizeof(*result))
		return false;
	if (state->machine->word == sizeof(*result)) {
		memcpy(result, state->stack.at + at, sizeof(*result));
	} else {
		memcpy(&narrow, state->stack.at + at, sizeof(narrow));
		*result = narrow;
	}
	return true;
}

bool op_rule_apply(const struct op_rule *rule, struct op_frame_state *state)
{
	uint32_t changed = 0, unknown = state->ignored, known = state->known & ~(1U << OP_CFA);
	uint32_t wanted = ((2U << state->machine->pc) - 1) & ~state->ignored;
	uint64_t registers[OP_REGISTERS];

	if (rule->cfa.how && evaluate(rule, state, OP_CFA, &state->registers[OP_CFA]))
		state->known |= 1ULL << OP_CFA;
	for (; wanted; wanted &= wanted - 1) {
		unsigned int i = __builtin_ctz(wanted);

		if (op_value_is(rule->values[i], OP_SUM, i, 0))
			continue;
		if (load_quickly(rule->values[i], state, &registers[i]) ||
		    evaluate(rule, state, i, &registers[i]))
			changed |= 1U << i;
		else
			unknown |= 1U << i;
	}
	state->known = (known | changed) & ~unknown;
	for (; changed; changed &= changed - 1)
		state->registers[__builtin_ctz(changed)] = registers[__builtin_ctz(changed)];
	return op_state_has_frame(state);
}
