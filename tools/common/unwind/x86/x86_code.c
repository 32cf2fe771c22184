// SPDX-License-Identifier: GPL-2.0
/*
 * Recognises x86 calls and jumps, and finds the step for an address. Nearly all x86
 * code has an .eh_frame that is exact at every instruction, so little else is needed.
 */
#include "tools/common/unwind/x86/x86_code.h"

#include "tools/common/unwind/go_runtime.h"

enum {
	OPCODE_TWO_BYTES = 0x0f,	/* with 0x8N after it, a conditional jump */
	OPCODE_RET = 0xc3,
	OPCODE_CALL = 0xe8,
	OPCODE_JMP = 0xe9,
	OPCODE_SHORT_JMP = 0xeb,
	OPCODE_INDIRECT = 0xff,		/* its ModR/M byte selects the operation */
};

#define MODRM_OPERATION_CALL	2
/* The jumps that a PLT stub starts with: "jmp *address" and "jmp *offset(%ebx)". */
#define MODRM_JMP_ABSOLUTE	0x25
#define MODRM_JMP_EBX		0xa3
/* The most words that musl's callers of main() and of a thread's function have on the stack. */
#define MAX_START_UP_WORDS	5

/* The direct call comes first, because its last bytes can look like an indirect call. */
const uint8_t op_x86_call_sizes[] = { 5, 2, 3, 4, 6, 7, 0 };

bool op_x86_is_kernel(const char *uname)
{
	size_t length = strlen(uname);

	return !strncmp(uname, "x86", 3) ||
	       (uname[0] == 'i' && length > 2 && !strcmp(uname + length - 2, "86"));
}

/* Counts the opcode, the ModR/M byte, and the SIB byte and displacement if it has them. */
static unsigned int indirect_call_size(unsigned int modrm, unsigned int sib)
{
	unsigned int mode = modrm >> 6, base = modrm & 7, size = 2;

	if (mode == 3)
		return size;
	if (base == 4) {
		base = sib & 7;
		size++;
	}
	if (mode == 1)
		return size + 1;
	return mode == 2 || base == 5 ? size + 4 : size;
}

struct op_transfer op_x86_transfer_at(const struct op_code *code, uint64_t address)
{
	struct op_cursor bytes = op_code_instructions(code, address);
	struct op_transfer transfer = { .kind = OP_DIRECT_JUMP, .size = 5 };
	const struct op_transfer none = { .size = 1 };
	unsigned int opcode = op_u8(&bytes), modrm;
	int32_t distance;

	switch (opcode) {
	case OPCODE_CALL:
		transfer.kind = OP_DIRECT_CALL;
		distance = (int32_t)op_u32(&bytes);
		break;
	case OPCODE_JMP:
		distance = (int32_t)op_u32(&bytes);
		break;
	case OPCODE_SHORT_JMP:
		transfer.size = 2;
		distance = (op_u8(&bytes) ^ 0x80) - 0x80;
		break;
	case OPCODE_TWO_BYTES:
		if (op_u8(&bytes) >> 4 != 8)
			return none;
		transfer.size = 6;
		distance = (int32_t)op_u32(&bytes);
		break;
	case OPCODE_INDIRECT:
		modrm = op_u8(&bytes);
		if ((modrm >> 3 & 7) != MODRM_OPERATION_CALL)
			return none;
		return (struct op_transfer){
			.kind = OP_INDIRECT_CALL, .size = indirect_call_size(modrm, op_u8(&bytes)),
		};
	default:
		return none;
	}
	/* A target outside the file shows that these bytes were part of other instructions. */
	transfer.target = address + transfer.size + distance;
	return op_code_instructions(code, transfer.target).left ? transfer : none;
}

void op_x86_return_rule(struct op_rule *rule, const struct op_machine *machine, int pushed)
{
	op_rule_init(rule, machine);
	rule->values[machine->sp] = op_sum(machine->sp, pushed + (int)machine->word);
	rule->values[machine->pc] = op_load(machine->sp, pushed);
}

bool op_x86_load_registers(struct op_frame_state *state, uint64_t address, const uint8_t *words)
{
	const struct op_machine *machine = state->machine;

	for (unsigned int i = 0; i <= machine->pc; i++) {
		if (!op_state_read(state, address + (uint64_t)machine->word * words[i],
				   &state->registers[i]))
			return false;
	}
	return true;
}

/* The return address is on top of the stack at a function's start, at a ret and in a stub. */
static bool has_no_frame(const struct op_code *code, uint64_t address)
{
	struct op_cursor bytes = op_code_instructions(code, address);
	unsigned int opcode = op_u8(&bytes), modrm = op_u8(&bytes);
	struct op_function function;

	if (op_code_function(code, address, &function) && function.start == address &&
	    !function.size_is_limit)
		return true;
	if (opcode == OPCODE_INDIRECT)
		return modrm == MODRM_JMP_ABSOLUTE || modrm == MODRM_JMP_EBX;
	return opcode == OPCODE_RET;
}

/* The rule for a return address is the one at the last byte of its call. */
static bool table_rule(const struct op_code *code, uint64_t address, bool interrupted,
		       struct op_rule *rule)
{
	return op_code_table_rule(code, address - !interrupted, rule);
}

/* Go keeps frame pointers on x86-64. A board cannot read its tables, which are compressed. */
static bool has_go_frame_pointers(const struct op_code *code)
{
	return code->source.is_go && code->source.machine->word == 8;
}

void op_x86_find_step(const struct op_code *code, uint64_t address, bool interrupted,
		      struct op_step *step)
{
	step->has_table = table_rule(code, address, interrupted, &step->rule);
	if (!interrupted && !step->rule.signal && !op_code_call_before(code, address).kind) {
		step->kind = OP_STEP_NOT_A_CALLER;
	} else if (step->has_table) {
		step->kind = step->rule.outermost ? OP_STEP_OUTERMOST : OP_STEP_RULE;
	} else if (op_code_is_entry(code, address)) {
		step->kind = OP_STEP_OUTERMOST;
	} else if (interrupted && has_no_frame(code, address)) {
		step->kind = OP_STEP_RULE;
		op_x86_return_rule(&step->rule, code->source.machine, 0);
	} else if (has_go_frame_pointers(code)) {
		step->kind = OP_STEP_RULE;
		op_rule_by_frame_pointer(&step->rule, code->source.machine);
	}
	op_go_adjust_step(code, address, interrupted, step);
}

static bool called_indirectly(const struct op_location *caller)
{
	uint64_t address = caller->address + OP_INTO_CALL;

	return op_code_call_before(caller->code, address).kind == OP_INDIRECT_CALL;
}

/*
 * musl calls main(), and a thread's function, through a pointer from a function without
 * a table. That function's frame is small, and it returns to the outermost one.
 */
bool op_x86_guess_step(const struct op_address_space *space, const struct op_location *location,
		       struct op_frame_state *state, struct op_step *step)
{
	const struct op_machine *machine = state->machine;
	int size = (int)machine->word;

	if (!called_indirectly(location))
		return false;
	for (int pushed = 0; pushed <= MAX_START_UP_WORDS * size; pushed += size) {
		const struct op_step *next;
		struct op_location caller;
		uint64_t word;

		if (!op_state_read(state, state->registers[machine->sp] + pushed, &word))
			return false;
		space->locate(space->context, word - OP_INTO_CALL, &caller);
		if (!caller.executable)
			continue;
		next = caller.code ? op_code_step(caller.code, caller.address + OP_INTO_CALL, false) :
				     NULL;
		if (next && next->kind == OP_STEP_OUTERMOST) {
			op_x86_return_rule(&step->rule, machine, pushed);
			return true;
		}
		/* Padding can hold a stale return address, but only of the library's direct calls. */
		if (!next || (next->kind != OP_STEP_NOT_A_CALLER &&
			      (next->has_table || called_indirectly(&caller))))
			return false;
	}
	return false;
}

/* Go's tables do not mention the frame pointer, but each Go function with a frame sets it. */
static bool is_go_frame(const struct op_code *code, const struct op_rule *rule)
{
	const struct op_machine *machine = code->source.machine;

	return has_go_frame_pointers(code) && rule->expressions == code->source.debug_frame.at &&
	       !op_value_is(rule->values[machine->pc], OP_LOAD, machine->sp, 0);
}

enum op_frame_pointer op_x86_frame_pointer_at(const struct op_code *code, uint64_t address,
					      bool interrupted)
{
	unsigned int fp = code->source.machine->fp;
	struct op_rule rule;

	/* Without a table there is no way to tell, so the module's walk is trusted. */
	if (!table_rule(code, address, interrupted, &rule))
		return op_go_role(code, address, interrupted) ? OP_FP_UNSET : OP_FP_WALKABLE;
	if (op_value_is(rule.values[fp], OP_LOAD, fp, 0) || is_go_frame(code, &rule))
		return OP_FP_WALKABLE;
	return OP_FP_UNSET;
}
