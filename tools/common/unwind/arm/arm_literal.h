/* SPDX-License-Identifier: GPL-2.0 */
/* Recognises the ARM and Thumb instructions that refer to data among the code. */
#ifndef OPROFILE_COMMON_UNWIND_ARM_LITERAL_H
#define OPROFILE_COMMON_UNWIND_ARM_LITERAL_H

#include "tools/common/unwind/arm/arm_instruction.h"

struct op_arm_literal {
	uint32_t address;
	unsigned int size;	/* 0 if only the address is taken, as of a switch's table */
};

/* @word is an instruction of @size bytes. Compilers put literals after their use, never before. */
static inline bool op_arm_find_literal(uint32_t word, unsigned int size, uint32_t place,
				       struct op_arm_literal *literal)
{
	uint32_t pc = place & 1 ? (place + 3) & ~3U : place + 8, byte = op_bits(word, 7, 0);

	if (size == 2) {
		*literal = (struct op_arm_literal){ pc + 4 * byte, word >> 11 == 0x09 ? 4 : 0 };
		return word >> 11 == 0x09 || word >> 11 == 0x14;		/* ldr, adr */
	}
	if (op_bits(word, 19, 16) != OP_ARM_PC)
		return false;
	*literal = (struct op_arm_literal){ pc + op_bits(word, 11, 0), 4 };
	if ((word & 0x0fb00e00) == 0x0d900a00)					/* vldr */
		*literal = (struct op_arm_literal){ pc + 4 * byte, word & 0x100 ? 8 : 4 };
	else if (place & 1 && word >> 20 == 0xe9d)				/* ldrd */
		*literal = (struct op_arm_literal){ pc + 4 * byte, 8 };
	else if (place & 1 ? (word & 0xfff0f000) == 0xf2000000 :
			     (word & 0x0ff00f00) == 0x02800000)			/* adr */
		*literal = (struct op_arm_literal){ pc + byte, 0 };
	else if (place & 1)
		return word >> 20 == 0xf8d;					/* ldr */
	else if ((word & 0x0ef0fff0) == 0x0690f100 || (word & 0x0ff0fff0) == 0x0080f100)
		*literal = (struct op_arm_literal){ pc, 0 };	/* ldr or add pc, pc, rN, lsl #2 */
	else
		return op_bits(word, 27, 20) == 0x59;				/* ldr */
	return true;
}

#endif /* OPROFILE_COMMON_UNWIND_ARM_LITERAL_H */
