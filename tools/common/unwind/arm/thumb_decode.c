// SPDX-License-Identifier: GPL-2.0
/* Decodes Thumb instructions, by chapter A6 of the ARMv7-A Architecture Reference Manual. */
#include "tools/common/unwind/arm/arm_instruction.h"

#define WIDE_PUSH	0xe92d0000
#define WIDE_POP	0xe8bd0000
#define OPCODE_ADD	8
#define OPCODE_SUB	13

static void set_branch(struct op_arm_instruction *to, uint32_t place, uint32_t halves,
		       bool conditional)
{
	to->kind = OP_ARM_BRANCH;
	to->target = place + 4 + 2 * halves;
	to->conditional = conditional;
}

static void decode_high_registers(struct op_arm_instruction *to, uint32_t half, uint32_t place)
{
	unsigned int rd = op_bits(half, 7, 7) << 3 | op_bits(half, 2, 0), rm = op_bits(half, 6, 3);

	switch (op_bits(half, 9, 8)) {
	case 0:							/* add */
		op_arm_set_clobber(to, rd);
		break;
	case 2:							/* mov */
		op_arm_set_add(to, rd, rm, 0);
		break;
	case 3:
		if (op_bits(half, 7, 7)) {			/* blx */
			to->kind = OP_ARM_CALL;
		} else if (rm == OP_ARM_PC) {			/* bx pc: a stub switches to ARM */
			to->kind = OP_ARM_BRANCH;
			to->target = (place + 4) & ~3U;
		} else {					/* bx */
			op_arm_set_add(to, OP_ARM_PC, rm, 0);
		}
		break;
	default:
		break;
	}
}

static void decode_miscellaneous(struct op_arm_instruction *to, uint32_t half, uint32_t place)
{
	uint32_t low = op_bits(half, 7, 0), extra = op_bits(half, 8, 8);

	if ((half & 0xff00) == 0xb000) {			/* add sp, sub sp */
		uint32_t size = 4 * op_bits(half, 6, 0);

		op_arm_set_add(to, OP_ARM_SP, OP_ARM_SP, op_bits(half, 7, 7) ? -size : size);
	} else if ((half & 0xf500) == 0xb100) {			/* cbz, cbnz */
		set_branch(to, place, op_bits(half, 9, 9) << 5 | op_bits(half, 7, 3), true);
	} else if ((half & 0xfe00) == 0xb400) {
		op_arm_decode_multiple(to, WIDE_PUSH | extra << OP_ARM_LR | low);
	} else if ((half & 0xfe00) == 0xbc00) {
		op_arm_decode_multiple(to, WIDE_POP | extra << OP_ARM_PC | low);
	} else if ((half & 0xff00) == 0xbf00 && op_bits(half, 3, 0)) {
		to->kind = OP_ARM_IF_THEN;
		to->count = 4 - __builtin_ctz(half);
	}
}

void op_thumb_decode_narrow(struct op_arm_instruction *to, uint32_t half, uint32_t place)
{
	unsigned int high_rd = op_bits(half, 10, 8), low_rd = op_bits(half, 2, 0);
	uint32_t byte = op_bits(half, 7, 0), small = op_bits(half, 8, 6);

	switch (half >> 8) {
	case 0x00 ... 0x1b:					/* shifts, sums of registers */
	case 0x68 ... 0x6f:					/* ldr */
		op_arm_set_clobber(to, low_rd);
		break;
	case 0x1c ... 0x1f:
		op_arm_set_add(to, low_rd, op_bits(half, 5, 3), half & 0x200 ? -small : small);
		break;
	case 0x20 ... 0x27:					/* movs */
	case 0x48 ... 0x4f:					/* ldr of a literal */
	case 0xa0 ... 0xa7:					/* adr */
		op_arm_set_clobber(to, high_rd);
		break;
	case 0x30 ... 0x3f:
		op_arm_set_add(to, high_rd, high_rd, half & 0x800 ? -byte : byte);
		break;
	case 0x44 ... 0x47:
		decode_high_registers(to, half, place);
		break;
	case 0x90 ... 0x9f:
		op_arm_set_transfer(to, half & 0x800, OP_ARM_SP << 16 | high_rd << 12, 4 * byte,
				    true, false);
		break;
	case 0xa8 ... 0xaf:
		op_arm_set_add(to, high_rd, OP_ARM_SP, 4 * byte);
		break;
	case 0xb0 ... 0xbf:
		decode_miscellaneous(to, half, place);
		break;
	case 0xd0 ... 0xdd:
		set_branch(to, place, op_sign_extend(byte, 8), true);
		break;
	case 0xde:						/* udf */
		to->kind = OP_ARM_INVALID;
		break;
	case 0xe0 ... 0xe7:
		set_branch(to, place, op_sign_extend(op_bits(half, 10, 0), 11), false);
		break;
	default:
		break;
	}
}

static void decode_branch(struct op_arm_instruction *to, uint32_t word, uint32_t place)
{
	bool link = op_bits(word, 14, 14), stays_thumb = op_bits(word, 12, 12);

	if (link || stays_thumb) {
		set_branch(to, place, op_thumb_long_distance(word), false);
		if (link)
			to->kind = OP_ARM_CALL;
		if (!stays_thumb)
			to->target &= ~3U;
	} else if (op_bits(word, 25, 23) != 7) {
		set_branch(to, place, op_thumb_conditional_distance(word), true);
	} else if ((word & 0xfff0f000) == 0xf7f0a000) {		/* udf */
		to->kind = OP_ARM_INVALID;
	}
}

static void decode_data_immediate(struct op_arm_instruction *to, uint32_t word)
{
	uint32_t field = op_bits(word, 26, 26) << 11 | op_bits(word, 14, 12) << 8 |
			 op_bits(word, 7, 0);
	unsigned int rd = op_bits(word, 11, 8), rn = op_bits(word, 19, 16);
	unsigned int opcode = op_bits(word, 24, 21);
	bool plain = op_bits(word, 25, 25);
	/* Skip the constants that repeat a byte, such as 0x01010101: no frame has such a size. */
	bool repeats = field >> 8 && !(field >> 10);

	if (rd == OP_ARM_PC)					/* a comparison */
		return;
	if (plain && (opcode == 0 || opcode == 5)) {		/* addw, subw */
		op_arm_set_add(to, rd, rn, opcode ? -field : field);
	} else if (!plain && !repeats && (opcode == OPCODE_ADD || opcode == OPCODE_SUB)) {
		if (field >> 10)
			field = op_rotate_right(0x80 | op_bits(field, 6, 0), field >> 7);
		op_arm_set_add(to, rd, rn, opcode == OPCODE_ADD ? field : -field);
	} else {
		op_arm_set_clobber(to, rd);
	}
}

static void decode_word_transfer(struct op_arm_instruction *to, uint32_t word)
{
	bool load = op_bits(word, 20, 20);
	uint32_t size = op_bits(word, 7, 0);

	if (op_bits(word, 23, 23) || op_bits(word, 19, 16) == OP_ARM_PC)
		op_arm_set_transfer(to, load, word, op_bits(word, 11, 0), true, false);
	else if (op_bits(word, 11, 11))
		op_arm_set_transfer(to, load, word, op_bits(word, 9, 9) ? size : -size,
				    op_bits(word, 10, 10), op_bits(word, 8, 8));
	else if (load)
		op_arm_set_clobber(to, op_bits(word, 15, 12));
}

static void decode_pair(struct op_arm_instruction *to, uint32_t word)
{
	uint32_t size = 4 * op_bits(word, 7, 0);

	op_arm_set_transfer(to, op_bits(word, 20, 20), word, op_bits(word, 23, 23) ? size : -size,
			    op_bits(word, 24, 24), op_bits(word, 21, 21));
	to->list[to->count++] = op_bits(word, 11, 8);
}

void op_thumb_decode_wide(struct op_arm_instruction *to, uint32_t word, uint32_t place)
{
	unsigned int rd = op_bits(word, 11, 8);

	if ((word & 0xfe400000) == 0xe8000000) {
		op_arm_decode_multiple(to, word);
	} else if ((word & 0xffffffe0) == 0xe8dff000) {		/* tbb, tbh */
		to->kind = OP_ARM_SWITCH;
		to->step = 1 + op_bits(word, 4, 4);
	} else if ((word & 0xfe400000) == 0xe8400000 && word & 0x01200000) {
		decode_pair(to, word);
	} else if ((word & 0xffeff0f0) == 0xea4f0000 && rd != OP_ARM_PC) {	/* mov */
		op_arm_set_add(to, rd, op_bits(word, 3, 0), 0);
	} else if ((word & 0xfe000000) == 0xea000000 && rd != OP_ARM_PC) {
		op_arm_set_clobber(to, rd);
	} else if ((word & 0xfe000000) == 0xec000000) {
		op_arm_decode_coprocessor(to, word);
	} else if ((word & 0xf8008000) == 0xf0008000) {
		decode_branch(to, word, place);
	} else if ((word & 0xf8008000) == 0xf0000000) {
		decode_data_immediate(to, word);
	} else if ((word & 0xff600000) == 0xf8400000) {
		decode_word_transfer(to, word);
	}
}
