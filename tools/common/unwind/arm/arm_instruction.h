/* SPDX-License-Identifier: GPL-2.0 */
/* Decodes ARM and Thumb instructions, as far as they affect the stack and the flow of control. */
#ifndef OPROFILE_COMMON_UNWIND_ARM_INSTRUCTION_H
#define OPROFILE_COMMON_UNWIND_ARM_INSTRUCTION_H

#include "tools/common/unwind/object_code.h"

enum {
	OP_ARM_THUMB_FP = 7,
	OP_ARM_FP = 11,
	OP_ARM_IP,
	OP_ARM_SP,
	OP_ARM_LR,
	OP_ARM_PC,
	OP_ARM_REGISTERS,
};

enum op_arm_kind {
	OP_ARM_OTHER,		/* has no effect that unwinding needs to know */
	OP_ARM_INVALID,		/* unreadable, misaligned, or a trap */
	OP_ARM_ADD,		/* rd = rn + offset; if rd is the pc, an indirect jump */
	OP_ARM_CLOBBER,		/* rd gets a value that cannot be followed */
	OP_ARM_LOAD,		/* loads `list` from rn + offset upwards; then rn += step */
	OP_ARM_STORE,		/* stores `list` in the same way */
	OP_ARM_BRANCH,		/* jumps to `target` */
	OP_ARM_CALL,		/* calls `target`, which is 0 for an indirect call */
	OP_ARM_SWITCH,		/* jumps through the table that follows, of `step` bytes an entry */
	OP_ARM_IF_THEN,		/* makes the next `count` instructions conditional */
};

struct op_arm_instruction {
	enum op_arm_kind kind;
	unsigned int size;	/* in bytes */
	bool conditional;
	unsigned int rd, rn;	/* the destination and base registers */
	uint32_t offset, step;
	uint8_t list[OP_ARM_REGISTERS];
	unsigned int count;	/* of the registers in the list */
	uint32_t target;	/* a place */
};

/*
 * Prepares an instruction for a decoder, which fills `list` only up to `count`. Zeroing the other
 * fields one by one is several times quicker than the C library's memset().
 */
static inline void op_arm_clear(struct op_arm_instruction *instruction)
{
	instruction->kind = OP_ARM_OTHER;
	instruction->conditional = false;
	instruction->rd = 0;
	instruction->rn = 0;
	instruction->offset = 0;
	instruction->step = 0;
	instruction->count = 0;
	instruction->target = 0;
}

/* Bit 0 of @place selects Thumb. */
struct op_arm_instruction op_arm_decode(const struct op_code *code, uint32_t place);

/* The decoders behind op_arm_decode(). They fill a cleared @to, except for its size. */
void op_arm_decode_word(struct op_arm_instruction *to, uint32_t word, uint32_t address);
void op_thumb_decode_narrow(struct op_arm_instruction *to, uint32_t half, uint32_t place);
void op_thumb_decode_wide(struct op_arm_instruction *to, uint32_t word, uint32_t place);
/* These two groups have the same fields in both instruction sets. */
void op_arm_decode_multiple(struct op_arm_instruction *to, uint32_t word);
void op_arm_decode_coprocessor(struct op_arm_instruction *to, uint32_t word);

/* Bits @high down to @low of @word, as the manual numbers them. */
static inline uint32_t op_bits(uint32_t word, unsigned int high, unsigned int low)
{
	return word >> low & ((2U << (high - low)) - 1);
}

static inline uint32_t op_sign_extend(uint32_t value, unsigned int bits)
{
	return (value ^ 1U << (bits - 1)) - (1U << (bits - 1));
}

static inline uint32_t op_rotate_right(uint32_t value, unsigned int count)
{
	return value >> count | value << (-count & 31);
}

static inline uint32_t op_half_at(const uint8_t *bytes)
{
	return bytes[0] | bytes[1] << 8;
}

static inline uint32_t op_word_at(const uint8_t *bytes)
{
	return op_half_at(bytes) | op_half_at(bytes + 2) << 16;
}

/* Whether @half is the first halfword of a 32-bit Thumb instruction. */
static inline bool op_thumb_is_wide(uint32_t half)
{
	return half >= 0xe800;
}

/* The signed number of halfwords in a 32-bit conditional branch of Thumb. */
static inline int32_t op_thumb_conditional_distance(uint32_t word)
{
	uint32_t sign = op_bits(word, 26, 26), j1 = op_bits(word, 13, 13), j2 = op_bits(word, 11, 11);

	return (int32_t)op_sign_extend(sign << 19 | j2 << 18 | j1 << 17 | op_bits(word, 21, 16) << 11 |
				       op_bits(word, 10, 0), 20);
}

/* The same in an unconditional one, or a call. */
static inline int32_t op_thumb_long_distance(uint32_t word)
{
	uint32_t sign = op_bits(word, 26, 26), j1 = op_bits(word, 13, 13), j2 = op_bits(word, 11, 11);

	return (int32_t)op_sign_extend(sign << 23 | (j1 == sign) << 22 | (j2 == sign) << 21 |
				       op_bits(word, 25, 16) << 11 | op_bits(word, 10, 0), 24);
}

void op_arm_set_add(struct op_arm_instruction *to, unsigned int rd, unsigned int rn,
		    uint32_t offset);
void op_arm_set_clobber(struct op_arm_instruction *to, unsigned int rd);
/*
 * A load or store of one register; for a pair, append the second to the list. With
 * @before, @offset is added to the base before the access.
 */
void op_arm_set_transfer(struct op_arm_instruction *to, bool load, uint32_t word, uint32_t offset,
			 bool before, bool write_back);

#endif /* OPROFILE_COMMON_UNWIND_ARM_INSTRUCTION_H */
