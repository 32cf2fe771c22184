/* SPDX-License-Identifier: GPL-2.0 */
/* Decodes an A64 instruction as far as it concerns the stack, the frame record or control flow. */
#ifndef OPROFILE_COMMON_UNWIND_A64_DECODE_H
#define OPROFILE_COMMON_UNWIND_A64_DECODE_H

#include "tools/common/unwind/object_code.h"

/* The unwinder tracks x16 to x30, sp and pc, and numbers them from 0. */
#define OP_A64_FIRST_TRACKED	16
#define OP_A64_X(number)	((number) - OP_A64_FIRST_TRACKED)
#define OP_A64_FP		OP_A64_X(29)
#define OP_A64_LR		OP_A64_X(30)
#define OP_A64_SP		OP_A64_X(31)
#define OP_A64_PC		OP_A64_X(32)
/* In place of any register but those four. */
#define OP_A64_OTHER		0

#define OP_A64_SIZE		4

enum op_a64_kind {
	OP_A64_PLAIN,		/* none of the below */
	OP_A64_STOP,		/* a trap, or no instruction */
	OP_A64_RETURN,		/* or a jump through x16 or x17, with which a function is left */
	OP_A64_INDIRECT_JUMP,
	OP_A64_JUMP,
	OP_A64_CONDITIONAL_JUMP,
	OP_A64_CALL,		/* `target` is 0 if it is indirect */
	OP_A64_ADD,		/* registers[0] = base + offset */
	OP_A64_LOAD,		/* from base + offset up; then base += adjustment */
	OP_A64_STORE,
};

struct op_a64_instruction {
	enum op_a64_kind kind;
	uint8_t registers[2], base;
	int32_t offset, adjustment;
	uint64_t target;
};

/* Whether the next instruction in memory can run right after this one. A call does not count. */
static inline bool op_a64_is_straight(const struct op_a64_instruction *instruction)
{
	return instruction->kind == OP_A64_PLAIN || instruction->kind == OP_A64_CONDITIONAL_JUMP ||
	       instruction->kind >= OP_A64_ADD;
}

struct op_a64_instruction op_a64_decode(const struct op_code *code, uint64_t address);
/* Whether the indirect jump at @address goes through a table. A case then follows it. */
bool op_a64_is_switch(const struct op_code *code, uint64_t address);

#endif /* OPROFILE_COMMON_UNWIND_A64_DECODE_H */
