// SPDX-License-Identifier: GPL-2.0
/* The encodings are from the chapter "A64 Instruction Set Encoding" of Arm's manual for A-profile. */
#include "tools/common/unwind/arm64/a64_decode.h"

#define IS(word, mask, value)	(((word) & (mask)) == (value))
/* In instructions: how far back to look for the constant that a register holds. */
#define CONSTANT_REACH		16

static uint32_t word_at(const struct op_code *code, uint64_t address)
{
	struct op_cursor bytes = op_code_instructions(code, address);

	return op_u32(&bytes);
}

static uint32_t field(uint32_t word, unsigned int low, unsigned int width)
{
	return word >> low & ((1U << width) - 1);
}

static int32_t signed_field(uint32_t word, unsigned int low, unsigned int width)
{
	uint32_t sign = 1U << (width - 1);

	return (int32_t)(field(word, low, width) ^ sign) - (int32_t)sign;
}

/* Number 31 is the stack pointer in an address, and the zero register in data. */
static uint8_t register_at(uint32_t word, unsigned int low, bool may_be_sp)
{
	unsigned int number = field(word, low, 5);

	return number < 29 || (number == 31 && !may_be_sp) ? OP_A64_OTHER : OP_A64_X(number);
}

static struct op_a64_instruction direct(enum op_a64_kind kind, uint64_t address, int32_t distance)
{
	return (struct op_a64_instruction){
		.kind = kind, .target = address + (int64_t)distance * OP_A64_SIZE,
	};
}

static enum op_a64_kind indirect_kind(uint32_t word)
{
	unsigned int operation = field(word, 21, 3), through = field(word, 5, 5);

	if (operation == 1)
		return OP_A64_CALL;
	/* An authenticating return has 31 in place of x30. */
	if ((operation == 2 && through >= 30) ||
	    (!operation && (through == 16 || through == 17)))
		return OP_A64_RETURN;
	return operation ? OP_A64_STOP : OP_A64_INDIRECT_JUMP;
}

static struct op_a64_instruction add_immediate(uint32_t word)
{
	int32_t amount = (int32_t)(field(word, 10, 12) << 12 * field(word, 22, 1));

	return (struct op_a64_instruction){
		.kind = OP_A64_ADD,
		.registers = { register_at(word, 0, true) }, .base = register_at(word, 5, true),
		.offset = field(word, 30, 1) ? -amount : amount,
	};
}

/* @mode is 1 to adjust the base after the access, and 3 to do it before. */
static struct op_a64_instruction transfer(uint32_t word, bool loads, unsigned int mode,
					  int32_t amount)
{
	return (struct op_a64_instruction){
		.kind = loads ? OP_A64_LOAD : OP_A64_STORE, .base = register_at(word, 5, true),
		.offset = mode == 1 ? 0 : amount, .adjustment = mode & 1 ? amount : 0,
	};
}

static struct op_a64_instruction transfer_pair(uint32_t word)
{
	unsigned int size = field(word, 30, 2), is_vector = field(word, 26, 1);
	int32_t unit = 4 << (is_vector ? size : size / 2);
	struct op_a64_instruction pair = transfer(word, field(word, 22, 1), field(word, 23, 2),
						  signed_field(word, 15, 7) * unit);

	if (size == 2 && !is_vector) {
		pair.registers[0] = register_at(word, 0, false);
		pair.registers[1] = register_at(word, 10, false);
	}
	return pair;
}

/* Only a transfer of a whole general register names that register. */
static struct op_a64_instruction transfer_one(uint32_t word, unsigned int mode, int32_t amount)
{
	struct op_a64_instruction one = transfer(word, field(word, 22, 1), mode, amount);

	if (IS(word, 0xc4800000, 0xc0000000))
		one.registers[0] = register_at(word, 0, false);
	return one;
}

/* For a frame of over 4 KiB, GCC puts the size in a register shortly before it uses it. */
static struct op_a64_instruction add_register_to_sp(const struct op_code *code, uint64_t address,
						    uint32_t word)
{
	struct op_a64_instruction add = { .kind = OP_A64_ADD, .registers = { OP_A64_SP } };

	for (unsigned int back = 1; back <= CONSTANT_REACH; back++) {
		uint32_t before = word_at(code, address - back * OP_A64_SIZE);
		int32_t amount = (int32_t)field(before, 5, 16);

		if (IS(before, 0x1c000000, 0x14000000))		/* any branch */
			break;
		if (field(before, 0, 5) != field(word, 16, 5))
			continue;
		if (IS(before, 0xffe00000, 0xd2800000)) {	/* mov */
			add.base = OP_A64_SP;
			add.offset = field(word, 30, 1) ? -amount : amount;
		}
		break;
	}
	return add;
}

/* The instructions that can set the stack pointer to what no constant describes. */
static bool computes_sp(uint32_t word)
{
	return field(word, 0, 5) == 31 &&
	       (IS(word, 0xbfe00000, 0x8b200000) ||	/* add or sub of a register */
		IS(word, 0xff800000, 0x92000000) ||	/* and */
		IS(word, 0xffa0f000, 0x04205000));	/* addvl, addpl */
}

bool op_a64_is_switch(const struct op_code *code, uint64_t address)
{
	uint32_t before = word_at(code, address - OP_A64_SIZE);

	/* add with an extended or a shifted register, times 4, into the jump's register */
	return (IS(before, 0xffe01c00, 0x8b200800) || IS(before, 0xffe0fc00, 0x8b000800)) &&
	       field(before, 0, 5) == field(word_at(code, address), 5, 5);
}

struct op_a64_instruction op_a64_decode(const struct op_code *code, uint64_t address)
{
	uint32_t word = word_at(code, address);

	/* udf, which also stands for a failed read, and brk */
	if (address % OP_A64_SIZE || !(word >> 16) || IS(word, 0xffe0001f, 0xd4200000))
		return (struct op_a64_instruction){ .kind = OP_A64_STOP };
	if (IS(word, 0x7c000000, 0x14000000))		/* b, bl */
		return direct(word >> 31 ? OP_A64_CALL : OP_A64_JUMP, address,
			      signed_field(word, 0, 26));
	if (IS(word, 0xff000000, 0x54000000) || IS(word, 0x7e000000, 0x34000000)) /* b.cond, cbz */
		return direct(OP_A64_CONDITIONAL_JUMP, address, signed_field(word, 5, 19));
	if (IS(word, 0x7e000000, 0x36000000))		/* tbz */
		return direct(OP_A64_CONDITIONAL_JUMP, address, signed_field(word, 5, 14));
	if (IS(word, 0xfe1f0000, 0xd61f0000))		/* br, blr, ret, with or without a key */
		return (struct op_a64_instruction){ .kind = indirect_kind(word) };
	if (IS(word, 0xbf800000, 0x91000000))		/* add, sub, and mov to or from sp */
		return add_immediate(word);
	if (IS(word, 0xbfe0ffff, 0x8b2063ff))		/* add or sub sp, sp, a register */
		return add_register_to_sp(code, address, word);
	if (computes_sp(word))
		return (struct op_a64_instruction){ .kind = OP_A64_ADD, .registers = { OP_A64_SP } };
	if (IS(word, 0x3a000000, 0x28000000))		/* ldp, stp */
		return transfer_pair(word);
	if (IS(word, 0x3b200000, 0x38000000))		/* ldr, str: unscaled or indexed */
		return transfer_one(word, field(word, 10, 2), signed_field(word, 12, 9));
	if (IS(word, 0xff800000, 0xf9000000))		/* the same with a scaled offset */
		return transfer_one(word, 0, (int32_t)field(word, 10, 12) * 8);
	return (struct op_a64_instruction){ .kind = OP_A64_PLAIN };
}
