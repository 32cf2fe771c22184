// SPDX-License-Identifier: GPL-2.0
/*
 * A stack machine for the DWARF operations that unwind tables use in practice.
 * Branches are not among them, so a damaged expression cannot loop.
 */
#include "tools/common/unwind/dwarf_expression.h"

#include "tools/common/unwind/leb128.h"

#define MAX_DEPTH	16

struct operands {
	uint64_t at[MAX_DEPTH];
	size_t count;
	bool failed;
};

static void push(struct operands *operands, uint64_t value)
{
	if (operands->count < MAX_DEPTH)
		operands->at[operands->count++] = value;
	else
		operands->failed = true;
}

static uint64_t pop(struct operands *operands)
{
	if (operands->count)
		return operands->at[--operands->count];
	operands->failed = true;
	return 0;
}

static void push_register(struct operands *operands, const struct op_frame_state *state,
			  unsigned int number, uint64_t offset)
{
	if (op_state_knows(state, number))
		push(operands, state->registers[number] + offset);
	else
		operands->failed = true;
}

static uint64_t combine(struct operands *operands, unsigned int operation)
{
	uint64_t right = pop(operands), left = pop(operands);

	switch (operation) {
	case OP_DW_PLUS:
		return left + right;
	case OP_DW_MINUS:
		return left - right;
	case OP_DW_MUL:
		return left * right;
	case OP_DW_AND:
		return left & right;
	case OP_DW_OR:
		return left | right;
	case OP_DW_SHL:
		return right < 64 ? left << right : 0;
	case OP_DW_SHR:
		return right < 64 ? left >> right : 0;
	case OP_DW_GE:
		return (int64_t)left >= (int64_t)right;
	case OP_DW_LT:
		return (int64_t)left < (int64_t)right;
	default:
		operands->failed = true;
		return 0;
	}
}

static uint64_t read_constant(struct op_cursor *bytes, unsigned int operation)
{
	switch (operation) {
	case OP_DW_CONST1U:
		return op_u8(bytes);
	case OP_DW_CONST1S:
		return (int8_t)op_u8(bytes);
	case OP_DW_CONST2U:
		return op_u16(bytes);
	case OP_DW_CONST2S:
		return (int16_t)op_u16(bytes);
	case OP_DW_CONST4U:
		return op_u32(bytes);
	case OP_DW_CONST4S:
		return (int32_t)op_u32(bytes);
	case OP_DW_CONSTU:
		return op_uleb128(bytes);
	case OP_DW_CONSTS:
		return op_sleb128(bytes);
	default:
		return op_u64(bytes);
	}
}

static void operate(struct operands *operands, struct op_frame_state *state,
		    struct op_cursor *bytes)
{
	unsigned int operation = op_u8(bytes);
	uint64_t value;

	switch (operation) {
	case OP_DW_LIT0 ... OP_DW_LIT31:
		push(operands, operation - OP_DW_LIT0);
		break;
	case OP_DW_CONST1U ... OP_DW_CONSTS:
		push(operands, read_constant(bytes, operation));
		break;
	case OP_DW_BREG0 ... OP_DW_BREG31:
	case OP_DW_BREGX:
		value = operation == OP_DW_BREGX ? op_uleb128(bytes) : operation - OP_DW_BREG0;
		value = op_register_number(state->machine, value);
		if (value < OP_REGISTERS)
			push_register(operands, state, value, op_sleb128(bytes));
		else
			operands->failed = true;
		break;
	case OP_DW_PLUS_UCONST:
		push(operands, pop(operands) + op_uleb128(bytes));
		break;
	case OP_DW_DEREF:
		if (!op_state_read(state, op_wrap_to_word(state->machine, pop(operands)), &value))
			operands->failed = true;
		push(operands, value);
		break;
	case OP_DW_DUP:
		value = pop(operands);
		push(operands, value);
		push(operands, value);
		break;
	case OP_DW_DROP:
		pop(operands);
		break;
	default:
		push(operands, combine(operands, operation));
	}
}

bool op_dwarf_evaluate(struct op_cursor expression, struct op_frame_state *state, bool push_cfa,
		       uint64_t *result)
{
	struct operands operands = {};

	if (push_cfa)
		push_register(&operands, state, OP_CFA, 0);
	while (expression.left && !operands.failed)
		operate(&operands, state, &expression);
	*result = pop(&operands);
	return !operands.failed && !expression.failed;
}
