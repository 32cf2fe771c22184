// SPDX-License-Identifier: GPL-2.0
/* Decodes A32 instructions, by chapter A5 of the ARMv7-A Architecture Reference Manual. */
#include "tools/common/unwind/arm/arm_instruction.h"

#define ALWAYS		14
#define OPCODE_SUB	2
#define OPCODE_ADD	4
#define OPCODE_MOV	13

void op_arm_set_add(struct op_arm_instruction *to, unsigned int rd, unsigned int rn,
		    uint32_t offset)
{
	to->kind = OP_ARM_ADD;
	to->rd = rd;
	to->rn = rn;
	to->offset = offset;
}

void op_arm_set_clobber(struct op_arm_instruction *to, unsigned int rd)
{
	to->kind = OP_ARM_CLOBBER;
	to->rd = rd;
}

void op_arm_set_transfer(struct op_arm_instruction *to, bool load, uint32_t word, uint32_t offset,
			 bool before, bool write_back)
{
	to->kind = load ? OP_ARM_LOAD : OP_ARM_STORE;
	to->rn = op_bits(word, 19, 16);
	to->offset = before ? offset : 0;
	to->step = write_back ? offset : 0;
	to->list[to->count++] = op_bits(word, 15, 12);
}

void op_arm_decode_multiple(struct op_arm_instruction *to, uint32_t word)
{
	bool before = op_bits(word, 24, 24), up = op_bits(word, 23, 23);
	uint32_t size;

	to->kind = op_bits(word, 20, 20) ? OP_ARM_LOAD : OP_ARM_STORE;
	to->rn = op_bits(word, 19, 16);
	for (uint32_t left = op_bits(word, 15, 0); left; left &= left - 1)
		to->list[to->count++] = __builtin_ctz(left);
	size = 4 * to->count;
	to->offset = (up ? 0 : -size) + (before == up ? 4 : 0);
	if (op_bits(word, 21, 21))
		to->step = up ? size : -size;
}

/* Of coprocessor instructions, only those that move a base register matter: vpush and vpop. */
void op_arm_decode_coprocessor(struct op_arm_instruction *to, uint32_t word)
{
	uint32_t size = 4 * op_bits(word, 7, 0), rn = op_bits(word, 19, 16);

	if (op_bits(word, 27, 25) == 6 && op_bits(word, 21, 21) && rn != OP_ARM_PC)
		op_arm_set_add(to, rn, rn, op_bits(word, 23, 23) ? size : -size);
}

static void decode_indexed(struct op_arm_instruction *to, bool load, uint32_t word, uint32_t size)
{
	bool before = op_bits(word, 24, 24);

	op_arm_set_transfer(to, load, word, op_bits(word, 23, 23) ? size : -size, before,
			    !before || op_bits(word, 21, 21));
}

static void decode_data(struct op_arm_instruction *to, uint32_t word)
{
	uint32_t constant = op_rotate_right(op_bits(word, 7, 0), 2 * op_bits(word, 11, 8));
	unsigned int opcode = op_bits(word, 24, 21), rd = op_bits(word, 15, 12);
	bool immediate = op_bits(word, 25, 25);

	/* These opcodes are comparisons, which write no register, but also movw and movt. */
	if (opcode >> 2 == 2) {
		if (immediate && !op_bits(word, 21, 20))
			op_arm_set_clobber(to, rd);
	} else if (immediate && (opcode == OPCODE_ADD || opcode == OPCODE_SUB)) {
		op_arm_set_add(to, rd, op_bits(word, 19, 16),
			       opcode == OPCODE_ADD ? constant : -constant);
	} else if (!immediate && opcode == OPCODE_MOV && !op_bits(word, 11, 4)) {
		op_arm_set_add(to, rd, op_bits(word, 3, 0), 0);
	} else {
		op_arm_set_clobber(to, rd);
	}
}

static void decode_data_or_miscellaneous(struct op_arm_instruction *to, uint32_t word)
{
	if ((word & 0x0ffffff0) == 0x012fff10) {		/* bx */
		op_arm_set_add(to, OP_ARM_PC, op_bits(word, 3, 0), 0);
	} else if ((word & 0x0ffffff0) == 0x012fff30) {		/* blx */
		to->kind = OP_ARM_CALL;
	} else if ((word & 0x0e5010d0) == 0x004000d0) {		/* ldrd, strd */
		decode_indexed(to, !op_bits(word, 5, 5), word,
			       op_bits(word, 11, 8) << 4 | op_bits(word, 3, 0));
		to->list[to->count++] = to->list[0] + 1;
	} else if ((word & 0x02000090) != 0x00000090) {		/* not a multiply or a halfword */
		decode_data(to, word);
	}
}

void op_arm_decode_word(struct op_arm_instruction *to, uint32_t word, uint32_t address)
{
	uint32_t target = address + 8 + 4 * op_sign_extend(op_bits(word, 23, 0), 24);
	unsigned int condition = op_bits(word, 31, 28), group = op_bits(word, 27, 25);
	bool load = op_bits(word, 20, 20);

	to->conditional = condition < ALWAYS;
	if (condition > ALWAYS) {
		if (group == 5) {				/* blx */
			to->kind = OP_ARM_CALL;
			to->target = target + 2 * op_bits(word, 24, 24) + 1;
		}
	} else if (group <= 1) {
		decode_data_or_miscellaneous(to, word);
	} else if (group == 2 && !op_bits(word, 22, 22)) {	/* ldr, str */
		decode_indexed(to, load, word, op_bits(word, 11, 0));
	} else if ((word & 0x0ff000f0) == 0x07f000f0) {		/* udf */
		to->kind = OP_ARM_INVALID;
	} else if ((word & 0x0fe00070) == 0x07c00010) {		/* bfc, bfi */
		op_arm_set_clobber(to, op_bits(word, 15, 12));
	} else if (group <= 3) {
		if (load && !(group == 3 && op_bits(word, 4, 4)))
			op_arm_set_clobber(to, op_bits(word, 15, 12));
	} else if (group == 4) {
		op_arm_decode_multiple(to, word);
	} else if (group == 5) {
		to->kind = op_bits(word, 24, 24) ? OP_ARM_CALL : OP_ARM_BRANCH;
		to->target = target;
	} else {
		op_arm_decode_coprocessor(to, word);
	}
}

struct op_arm_instruction op_arm_decode(const struct op_code *code, uint32_t place)
{
	struct op_cursor bytes = op_code_instructions(code, place & ~1U);
	uint32_t word = place & 1 ? op_u16(&bytes) : op_u32(&bytes);
	struct op_arm_instruction instruction;

	op_arm_clear(&instruction);
	instruction.size = 4;
	if (!(place & 1)) {
		op_arm_decode_word(&instruction, word, place);
	} else if (op_thumb_is_wide(word)) {
		op_thumb_decode_wide(&instruction, word << 16 | op_u16(&bytes), place);
	} else {
		instruction.size = 2;
		op_thumb_decode_narrow(&instruction, word, place);
	}
	if (bytes.failed || (place & 3) == 2)
		instruction.kind = OP_ARM_INVALID;
	return instruction;
}
