// SPDX-License-Identifier: GPL-2.0
/* Runs a line number program, as section 6.2 of DWARF 5 defines it. Versions 2 to 4 work too. */
#include "tools/lib/lines/line_table.h"

#include <dwarf.h>
#include <stdlib.h>

#include "tools/common/unwind/leb128.h"

#define HIGHEST_OPCODE	255

struct line_program {
	struct op_cursor code;
	unsigned int instruction_size, line_range, first_special;
	int line_base;
	const uint8_t *operand_counts;	/* of the standard opcodes, from 1 */

	struct op_line_table *table;
	uint64_t lowest_code;
	size_t complete_ranges;		/* those of the sequences that have ended */

	/* The registers, and the last row of the current sequence. */
	uint64_t address, last_address;
	struct op_line_row row, last_row;
	bool in_sequence, is_live;
};

static bool read_header(struct op_cursor bytes, struct line_program *program)
{
	uint64_t length = op_u32(&bytes);
	bool is_64_bit = length == DWARF3_LENGTH_64_BIT;
	struct op_cursor header;
	unsigned int version;

	bytes = op_take_cursor(&bytes, is_64_bit ? op_u64(&bytes) : length);
	version = op_u16(&bytes);
	if (version >= 5)
		op_u16(&bytes);		/* the sizes of an address and of a segment selector */
	header = op_take_cursor(&bytes, is_64_bit ? op_u64(&bytes) : op_u32(&bytes));
	program->code = bytes;
	program->instruction_size = op_u8(&header);
	if (version >= 4)
		op_u8(&header);		/* operations in an instruction, for VLIW machines */
	op_u8(&header);			/* whether rows start as statements */
	program->line_base = (int)op_u8(&header);
	if (program->line_base > INT8_MAX)
		program->line_base -= UINT8_MAX + 1;
	program->line_range = op_u8(&header);
	program->first_special = op_u8(&header);
	program->operand_counts = op_take(&header, program->first_special - 1ULL);
	return version >= 2 && version <= 5 && program->line_range && !header.failed;
}

static void start_sequence(struct line_program *program)
{
	program->complete_ranges = program->table->ranges.list.count;
	program->in_sequence = false;
	program->address = 0;
	program->row = (struct op_line_row){ .file = 1, .line = 1 };
}

/* A row lasts until the next, so each new row completes the one before it. */
static void add_row(struct line_program *program)
{
	struct op_line_table *table = program->table;

	if (!program->in_sequence) {
		program->is_live = program->address >= program->lowest_code;
	} else if (program->address < program->last_address) {
		/* LLD marks dead code with the highest address, so its rows wrap around. */
		program->is_live = false;
	} else if (program->is_live && program->address > program->last_address) {
		op_ranges_add(&table->ranges, program->last_address, program->address,
			      table->rows.count);
		op_push(&table->rows) = program->last_row;
	}
	program->in_sequence = true;
	program->last_address = program->address;
	program->last_row = program->row;
}

static void advance(struct line_program *program, uint64_t instructions)
{
	program->address += instructions * program->instruction_size;
}

static void run_extended(struct line_program *program)
{
	struct op_cursor operation = op_take_cursor(&program->code, op_uleb128(&program->code));
	unsigned int opcode = op_u8(&operation);

	if (opcode == DW_LNE_end_sequence) {
		add_row(program);
		start_sequence(program);
	} else if (opcode == DW_LNE_set_address) {
		program->address = operation.left == 8 ? op_u64(&operation) : op_u32(&operation);
	}
}

static void run_standard(struct line_program *program, unsigned int opcode)
{
	struct op_cursor *code = &program->code;

	switch (opcode) {
	case DW_LNS_copy:
		add_row(program);
		break;
	case DW_LNS_advance_pc:
		advance(program, op_uleb128(code));
		break;
	case DW_LNS_advance_line:
		program->row.line += op_sleb128(code);
		break;
	case DW_LNS_set_file:
		program->row.file = op_uleb128(code);
		break;
	case DW_LNS_set_column:
		program->row.column = op_uleb128(code);
		break;
	case DW_LNS_const_add_pc:
		advance(program, (HIGHEST_OPCODE - program->first_special) / program->line_range);
		break;
	case DW_LNS_fixed_advance_pc:
		program->address += op_u16(code);
		break;
	default:
		for (unsigned int i = 0; i < program->operand_counts[opcode - 1]; i++)
			op_uleb128(code);
	}
}

void op_line_table_read(struct op_line_table *table, struct op_cursor bytes, uint64_t lowest_code)
{
	struct line_program program = { .table = table, .lowest_code = lowest_code };

	if (!read_header(bytes, &program))
		return;
	start_sequence(&program);
	while (program.code.left && !program.code.failed) {
		unsigned int opcode = op_u8(&program.code);

		if (opcode >= program.first_special) {
			opcode -= program.first_special;
			advance(&program, opcode / program.line_range);
			program.row.line += program.line_base + opcode % program.line_range;
			add_row(&program);
		} else if (opcode) {
			run_standard(&program, opcode);
		} else {
			run_extended(&program);
		}
	}
	table->ranges.list.count = program.complete_ranges;
	op_ranges_finish(&table->ranges);
}

const struct op_line_row *op_line_table_find(const struct op_line_table *table, uint64_t address)
{
	const struct op_range *range = op_ranges_find(&table->ranges, address);

	return range ? &table->rows.at[range->item] : NULL;
}

void op_line_table_free(struct op_line_table *table)
{
	free(table->rows.at);
	free(table->ranges.list.at);
}
