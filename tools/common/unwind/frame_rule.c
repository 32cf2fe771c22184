// SPDX-License-Identifier: GPL-2.0
/* Applies a rule to a frame's registers and stack. This runs for every frame of every sample. */
#include "tools/common/unwind/frame_rule.h"

#include "tools/common/unwind/dwarf_expression.h"

void op_rule_init(struct op_rule *rule, const struct op_machine *machine)
{
	*rule = (struct op_rule){};
	for (unsigned int i = 0; i < machine->pc; i++)
		rule->values[i] = op_sum(i, 0);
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

bool op_rule_apply(const struct op_rule *rule, struct op_frame_state *state)
{
	const struct op_machine *machine = state->machine;
	uint64_t registers[OP_REGISTERS], known = state->known & ~(1ULL << OP_CFA);

	if (evaluate(rule, state, OP_CFA, &state->registers[OP_CFA]))
		state->known |= 1ULL << OP_CFA;
	memcpy(registers, state->registers, sizeof(registers));
	for (unsigned int i = 0; i <= machine->pc; i++) {
		/* Most registers keep their values, so skip those quickly. */
		if (op_value_is(rule->values[i], OP_SUM, i, 0))
			continue;
		if (evaluate(rule, state, i, &registers[i]))
			known |= 1ULL << i;
		else
			known &= ~(1ULL << i);
	}
	memcpy(state->registers, registers, sizeof(registers));
	state->known = known;
	return op_state_has_frame(state);
}
