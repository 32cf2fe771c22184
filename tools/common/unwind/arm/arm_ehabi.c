// SPDX-License-Identifier: GPL-2.0
/*
 * Turns an entry of ARM's unwind tables into a rule, by running its opcodes on the model.
 * The Exception Handling ABI for the ARM Architecture (EHABI) defines the format.
 */
#include "tools/common/unwind/arm/arm_ehabi.h"

#include "tools/common/unwind/arm/arm_model.h"

#define ENTRY_SIZE	8
#define CANNOT_UNWIND	1
#define COMPACT		0x80000000
#define FINISH		0xb0

/* A reader of one function's opcodes, which are packed into words, highest byte first. */
struct opcodes {
	uint32_t word;
	unsigned int bytes_left, words_left;
	struct op_cursor more;
};

static bool has_opcodes(const struct opcodes *opcodes)
{
	return opcodes->bytes_left || opcodes->words_left;
}

static unsigned int next_byte(struct opcodes *opcodes)
{
	if (!has_opcodes(opcodes)) {
		opcodes->more.failed = true;
		return 0;
	}
	if (!opcodes->bytes_left) {
		opcodes->word = op_u32(&opcodes->more);
		opcodes->words_left--;
		opcodes->bytes_left = 4;
	}
	return opcodes->word >> 8 * --opcodes->bytes_left & 0xff;
}

static uint32_t next_uleb128(struct opcodes *opcodes)
{
	uint32_t value = 0, byte = 0x80;

	for (unsigned int shift = 0; byte & 0x80 && shift < 32; shift += 7) {
		byte = next_byte(opcodes);
		value |= (byte & 0x7f) << shift;
	}
	return value;
}

static uint32_t index_word(const struct op_section *index, size_t offset)
{
	struct op_cursor bytes = index->bytes;

	op_take(&bytes, offset);
	return op_u32(&bytes);
}

/* A pointer in the index is a signed 31-bit distance from its own address. */
static uint32_t index_pointer(const struct op_section *index, size_t offset)
{
	return index->address + offset + op_sign_extend(index_word(index, offset) & ~COMPACT, 31);
}

bool op_ehabi_entry_at(const struct op_section *index, size_t position,
		       struct op_ehabi_entry *entry)
{
	entry->start = index_pointer(index, position * ENTRY_SIZE) & ~1U;
	entry->can_unwind = index_word(index, position * ENTRY_SIZE + 4) != CANNOT_UNWIND;
	return position < index->bytes.left / ENTRY_SIZE;
}

/*
 * The index, .ARM.exidx, is sorted and has two words for each function: its address,
 * and either its opcodes or, if the COMPACT bit is clear, a pointer into .ARM.extab.
 */
static bool find_opcodes(const struct op_code *code, uint32_t address, struct opcodes *opcodes)
{
	const struct op_code_source *source = &code->source;
	const struct op_section *index = &source->machine_table;
	size_t low = 0, high = index->bytes.left / ENTRY_SIZE, offset;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if ((index_pointer(index, middle * ENTRY_SIZE) & ~1U) <= address)
			low = middle + 1;
		else
			high = middle;
	}
	if (!low)
		return false;
	offset = low * ENTRY_SIZE - 4;
	*opcodes = (struct opcodes){ .word = index_word(index, offset), .bytes_left = 3 };
	if (opcodes->word == CANNOT_UNWIND)
		return false;
	if (!(opcodes->word & COMPACT)) {
		opcodes->more = source->bytes_at(source->context, index_pointer(index, offset));
		opcodes->word = op_u32(&opcodes->more);
	}
	if (!(opcodes->word & COMPACT)) {
		/*
		 * That word named a personality routine. For those of GCC and LLVM, a
		 * count of further words comes next, and then the opcodes.
		 */
		opcodes->word = op_u32(&opcodes->more);
		opcodes->words_left = op_bits(opcodes->word, 31, 24);
	} else if (op_bits(opcodes->word, 30, 24)) {
		opcodes->words_left = op_bits(opcodes->word, 23, 16);
		opcodes->bytes_left = 2;
		return op_bits(opcodes->word, 30, 24) <= 2;
	}
	return true;
}

static bool add_to_sp(struct op_arm_model *model, uint32_t amount)
{
	model->registers[OP_ARM_SP] = op_plus(model->registers[OP_ARM_SP], amount);
	return true;
}

/* Pops the registers in @mask. An empty mask is how a table says "refuse to unwind". */
static bool pop(struct op_arm_model *model, uint32_t mask)
{
	struct op_value address = model->registers[OP_ARM_SP];

	add_to_sp(model, 4 * __builtin_popcount(mask));
	for (unsigned int i = 0; i < OP_ARM_REGISTERS; i++) {
		if (mask >> i & 1) {
			model->registers[i] = op_arm_model_load(model, address);
			address = op_plus(address, 4);
		}
	}
	return mask;
}

static bool run_opcode(struct op_arm_model *model, unsigned int opcode, struct opcodes *opcodes)
{
	unsigned int range = op_bits(opcode, 2, 0) + 1, operand;

	switch (opcode) {
	case 0x00 ... 0x3f:
		return add_to_sp(model, 4 * opcode + 4);
	case 0x40 ... 0x7f:
		return add_to_sp(model, -(4 * op_bits(opcode, 5, 0) + 4));
	case 0x80 ... 0x8f:
		return pop(model, op_bits(opcode, 3, 0) << 12 | next_byte(opcodes) << 4);
	case 0x90 ... 0x9c:
	case 0x9e:
		model->registers[OP_ARM_SP] = model->registers[op_bits(opcode, 3, 0)];
		return true;
	case 0xa0 ... 0xaf:
		return pop(model, ((1U << range) - 1) << 4 | op_bits(opcode, 3, 3) << OP_ARM_LR);
	case 0xb1:
		operand = next_byte(opcodes);
		return operand < 16 && pop(model, operand);
	case 0xb2:
		return add_to_sp(model, 0x204 + 4 * next_uleb128(opcodes));
	/* The rest pop floating-point and Wireless MMX registers. */
	case 0xb3:
		return add_to_sp(model, 8 * op_bits(next_byte(opcodes), 3, 0) + 12);
	case 0xb8 ... 0xbf:
		return add_to_sp(model, 8 * range + 4);
	case 0xc0 ... 0xc5:
	case 0xd0 ... 0xd7:
		return add_to_sp(model, 8 * range);
	case 0xc6:
	case 0xc8:
	case 0xc9:
		return add_to_sp(model, 8 * op_bits(next_byte(opcodes), 3, 0) + 8);
	case 0xc7:
		return add_to_sp(model, 4 * __builtin_popcount(next_byte(opcodes)));
	default:
		return false;
	}
}

bool op_ehabi_rule(const struct op_code *code, uint64_t address, struct op_rule *rule)
{
	struct op_arm_model model;
	struct opcodes opcodes;
	unsigned int link;

	if (!find_opcodes(code, address, &opcodes))
		return false;
	op_arm_model_init(&model);
	while (has_opcodes(&opcodes)) {
		unsigned int opcode = next_byte(&opcodes);

		if (opcode == FINISH)
			break;
		if (!run_opcode(&model, opcode, &opcodes))
			return false;
	}
	link = model.registers[OP_ARM_PC].how ? OP_ARM_PC : OP_ARM_LR;
	return !opcodes.more.failed && op_arm_model_return(&model, model.registers[link], rule);
}

bool op_ehabi_has_rules(const struct op_code *code)
{
	size_t size = code->source.machine_table.bytes.left;

	for (size_t offset = 4; offset < size; offset += ENTRY_SIZE) {
		if (index_word(&code->source.machine_table, offset) != CANNOT_UNWIND)
			return true;
	}
	return false;
}
