// SPDX-License-Identifier: GPL-2.0
/*
 * Runs call frame instructions (section 6.4.2 of DWARF 5). An FDE is a small program
 * that steps through its function's addresses and edits a "row": where the CFA and
 * each of the caller's registers are. The row at the wanted address becomes the rule.
 */
#include "tools/common/unwind/cfi_program.h"

#include <stddef.h>

#include "tools/common/unwind/dwarf_expression.h"
#include "tools/common/unwind/leb128.h"

/* Compilers nest REMEMBER_STATE one deep, and hand-written code hardly more. */
#define MAX_REMEMBERED		8
/* In bytes. An expression is evaluated for every sample, so its cost needs a bound. */
#define MAX_EXPRESSION_SIZE	256
/* In bytes. The rules of a larger function would fill much of the module's cache. */
#define MAX_DESCRIBED_SIZE	(128 << 10)
#define SHORT_ROW		4

/* The instructions (DW_CFA_*). */
enum {
	NOP,
	SET_LOC,
	ADVANCE_LOC1,
	ADVANCE_LOC2,
	ADVANCE_LOC4,
	OFFSET_EXTENDED,
	RESTORE_EXTENDED,
	UNDEFINED,
	SAME_VALUE,
	REGISTER,
	REMEMBER_STATE,
	RESTORE_STATE,
	DEF_CFA,
	DEF_CFA_REGISTER,
	DEF_CFA_OFFSET,
	DEF_CFA_EXPRESSION,
	EXPRESSION,
	OFFSET_EXTENDED_SF,
	DEF_CFA_SF,
	DEF_CFA_OFFSET_SF,
	VAL_OFFSET,
	VAL_OFFSET_SF,
	VAL_EXPRESSION,
	AARCH64_NEGATE_RA_STATE = 0x2d,
	GNU_ARGS_SIZE,
	GNU_NEGATIVE_OFFSET_EXTENDED,
	/* These three hold their first operand in the low bits of the opcode. */
	OPERAND_MASK = 0x3f,
	ADVANCE_LOC = 0x40,
	OFFSET = 0x80,
	RESTORE = 0xc0,
};

struct row {
	struct op_value cfa;
	struct op_value cfa_sum;	/* the last CFA that was a register and an offset */
	struct op_value values[OP_REGISTERS];
	uint64_t undefined;	/* a bit for each register that UNDEFINED has named */
};

struct program {
	const struct op_cfi_table *table;
	const struct op_cie *cie;
	struct op_cursor bytes;		/* the instructions still to run */
	uint64_t address, wanted;
	struct row row;
	struct row initial;		/* as the CIE left it, for RESTORE */
	unsigned int depth;
	struct row remembered[MAX_REMEMBERED];
};

static uint64_t tracked(const struct program *program, uint64_t dwarf_number)
{
	return op_register_number(program->table->machine, dwarf_number);
}

static uint64_t take_register(struct program *program)
{
	return tracked(program, op_uleb128(&program->bytes));
}

static struct op_value register_plus(uint64_t number, uint64_t offset)
{
	return number < OP_REGISTERS ? op_sum(number, (int32_t)offset) : (struct op_value){};
}

/* Tables also describe registers that unwinding never needs, such as floating-point ones. */
static void set_register(struct program *program, uint64_t number, struct op_value value)
{
	if (number >= OP_REGISTERS)
		return;
	program->row.values[number] = value;
	program->row.undefined &= ~(1ULL << number);
}

/*
 * Only an undefined return address means something: the frame is the outermost. Any
 * other such register keeps its value here, which no caller's rule can depend on.
 */
static void set_undefined(struct program *program, uint64_t number)
{
	set_register(program, number, register_plus(number, 0));
	if (number < OP_REGISTERS)
		program->row.undefined |= 1ULL << number;
}

static void restore_register(struct program *program, uint64_t number)
{
	if (number >= OP_REGISTERS)
		return;
	set_register(program, number, program->initial.values[number]);
	program->row.undefined |= program->initial.undefined & 1ULL << number;
}

/* Reads an offset from the CFA, which is stored divided by the CIE's factor. */
static int32_t take_offset(struct program *program, bool is_signed)
{
	return (int32_t)(op_leb128(&program->bytes, is_signed) * program->cie->data_factor);
}

/*
 * Most expressions are a register plus a constant, or the word that this points to.
 * They become an OP_SUM or an OP_LOAD, which need not be interpreted for each sample.
 */
static struct op_value take_expression(struct program *program, bool load)
{
	struct op_cursor bytes = op_take_cursor(&program->bytes, op_uleb128(&program->bytes));
	size_t size = bytes.left, offset;
	unsigned int operation;

	if (!size || size > MAX_EXPRESSION_SIZE)
		return (struct op_value){};
	offset = bytes.at - program->table->entries.bytes.at;
	operation = op_u8(&bytes);
	if (operation >= OP_DW_BREG0 && operation <= OP_DW_BREG31) {
		struct op_value sum = register_plus(tracked(program, operation - OP_DW_BREG0),
						    op_sleb128(&bytes));

		if (sum.how && !bytes.failed && !bytes.left)
			return load ? op_load(sum.base, sum.offset) : sum;
		if (sum.how && !load && bytes.left == 1 && op_u8(&bytes) == OP_DW_DEREF)
			return op_load(sum.base, sum.offset);
	}
	if (offset > INT32_MAX)
		return (struct op_value){};
	return (struct op_value){
		.how = load ? OP_COMPUTE_LOAD : OP_COMPUTE,
		.length = size, .offset = (int32_t)offset,
	};
}

/* The instructions whose first operand is the register that they describe. */
static void describe_register(struct program *program, unsigned int opcode, uint64_t number)
{
	struct op_value value;

	switch (opcode) {
	case OFFSET_EXTENDED:
	case OFFSET_EXTENDED_SF:
		value = op_load(OP_CFA, take_offset(program, opcode == OFFSET_EXTENDED_SF));
		break;
	case GNU_NEGATIVE_OFFSET_EXTENDED:
		value = op_load(OP_CFA, (int32_t)-(uint32_t)take_offset(program, false));
		break;
	case VAL_OFFSET:
	case VAL_OFFSET_SF:
		value = op_sum(OP_CFA, take_offset(program, opcode == VAL_OFFSET_SF));
		break;
	case EXPRESSION:
	case VAL_EXPRESSION:
		value = take_expression(program, opcode == EXPRESSION);
		break;
	case REGISTER:
		value = register_plus(take_register(program), 0);
		break;
	case SAME_VALUE:
		value = register_plus(number, 0);
		break;
	case UNDEFINED:
		set_undefined(program, number);
		return;
	default:
		restore_register(program, number);
		return;
	}
	set_register(program, number, value);
}

/*
 * DWARF allows a change of only the register, or only the offset, just where the CFA
 * has both. Hand-written code, as in libgcrypt, also does it after an expression, and
 * means the register and offset from before that expression.
 */
static void describe_cfa(struct program *program, unsigned int opcode)
{
	struct op_cursor *bytes = &program->bytes;
	struct row *row = &program->row;
	uint64_t number = row->cfa_sum.how ? row->cfa_sum.base : OP_REGISTERS;
	uint64_t offset = row->cfa_sum.offset;

	if (opcode == DEF_CFA || opcode == DEF_CFA_SF || opcode == DEF_CFA_REGISTER)
		number = take_register(program);
	if (opcode == DEF_CFA || opcode == DEF_CFA_OFFSET)
		offset = op_uleb128(bytes);
	else if (opcode != DEF_CFA_REGISTER)
		offset = take_offset(program, true);
	row->cfa_sum = register_plus(number, offset);
	row->cfa = row->cfa_sum;
}

static bool advance(struct program *program, uint64_t units)
{
	program->address += units * program->cie->code_factor;
	return true;
}

/* Returns false if the instruction is unknown, or is not valid at this point. */
static bool run_instruction(struct program *program)
{
	struct op_cursor *bytes = &program->bytes;
	unsigned int opcode = op_u8(bytes);

	switch (opcode) {
	case ADVANCE_LOC ... ADVANCE_LOC + OPERAND_MASK:
		return advance(program, opcode & OPERAND_MASK);
	case ADVANCE_LOC1:
		return advance(program, op_u8(bytes));
	case ADVANCE_LOC2:
		return advance(program, op_u16(bytes));
	case ADVANCE_LOC4:
		return advance(program, op_u32(bytes));
	case SET_LOC:
		program->address = op_cfi_read_address(program->table, program->cie, bytes);
		return true;
	case OFFSET ... OFFSET + OPERAND_MASK:
		describe_register(program, OFFSET_EXTENDED, tracked(program, opcode & OPERAND_MASK));
		return true;
	case RESTORE ... RESTORE + OPERAND_MASK:
		restore_register(program, tracked(program, opcode & OPERAND_MASK));
		return true;
	case OFFSET_EXTENDED ... REGISTER:
	case EXPRESSION ... OFFSET_EXTENDED_SF:
	case VAL_OFFSET ... VAL_EXPRESSION:
	case GNU_NEGATIVE_OFFSET_EXTENDED:
		describe_register(program, opcode, take_register(program));
		return true;
	case DEF_CFA ... DEF_CFA_OFFSET:
	case DEF_CFA_SF ... DEF_CFA_OFFSET_SF:
		describe_cfa(program, opcode);
		return true;
	case DEF_CFA_EXPRESSION:
		program->row.cfa = take_expression(program, false);
		return true;
	case REMEMBER_STATE:
		if (program->depth == MAX_REMEMBERED)
			return false;
		program->remembered[program->depth++] = program->row;
		return true;
	case RESTORE_STATE:
		if (!program->depth)
			return false;
		program->row = program->remembered[--program->depth];
		return true;
	case GNU_ARGS_SIZE:
		op_uleb128(bytes);
		return true;
	default:
		/* The second says whether a return address is signed. The walk strips them all. */
		return opcode == NOP || opcode == AARCH64_NEGATE_RA_STATE;
	}
}

static bool run(struct program *program, struct op_cursor instructions)
{
	program->bytes = instructions;
	while (program->bytes.left && program->address <= program->wanted) {
		if (!run_instruction(program) || program->bytes.failed)
			return false;
	}
	return true;
}

/* Where the CFA is a register plus a constant, bases @value directly on that register. */
static struct op_value without_cfa(struct op_value value, struct op_value cfa)
{
	if (value.base == OP_CFA && cfa.how == OP_SUM) {
		value.base = cfa.base;
		value.offset = op_plus(cfa, value.offset).offset;
	}
	return value;
}

static void make_rule(const struct program *program, struct op_rule *rule)
{
	const struct op_cursor *table = &program->table->entries.bytes;
	const struct op_machine *machine = program->table->machine;
	uint64_t link = tracked(program, program->cie->return_register);
	const struct row *row = &program->row;

	*rule = (struct op_rule){
		.cfa = row->cfa, .expressions = table->at, .swap = table->swap,
		.signal = program->cie->signal,
	};
	for (unsigned int i = 0; i < machine->pc; i++)
		rule->values[i] = without_cfa(row->values[i], row->cfa);
	/* Unless the table says otherwise, the caller's stack pointer is the CFA. */
	if (op_value_is(row->values[machine->sp], OP_SUM, machine->sp, 0))
		rule->values[machine->sp] = without_cfa(op_sum(OP_CFA, 0), row->cfa);
	if (link >= OP_REGISTERS)
		return;
	rule->outermost = row->undefined >> link & 1;
	rule->values[machine->pc] = without_cfa(row->values[link], row->cfa);
}

/* Finds the FDE for @address, and runs its CIE's instructions. */
static bool begin(struct program *program, const struct op_cfi_table *table, uint64_t address,
		  struct op_fde *fde)
{
	if (!op_cfi_find(table, address, fde))
		return false;
	/* The remembered rows are most of the structure, and need no clearing. */
	memset(program, 0, offsetof(struct program, remembered));
	program->table = table;
	program->cie = &fde->cie;
	program->address = fde->start;
	program->wanted = address;
	/* A register that the table never mentions keeps its value. */
	for (unsigned int i = 0; i < table->machine->pc; i++)
		program->row.values[i] = op_sum(i, 0);
	program->initial = program->row;
	if (!run(program, fde->cie.instructions))
		return false;
	program->initial = program->row;
	return true;
}

bool op_cfi_is_exact(const struct op_cfi_table *table, uint64_t address)
{
	struct program program;
	bool had_frame = false;
	struct op_fde fde;

	if (!begin(&program, table, address, &fde))
		return false;
	for (program.bytes = fde.instructions; program.bytes.left;) {
		if (!run_instruction(&program) || program.bytes.failed)
			return false;
		if (!op_value_is(program.row.cfa, OP_SUM, table->machine->sp, 0))
			had_frame = true;
		else if (had_frame)
			return true;
	}
	return !had_frame;
}

bool op_cfi_rule(const struct op_cfi_table *table, uint64_t address, struct op_rule *rule)
{
	struct program program;
	struct op_fde fde;

	if (!begin(&program, table, address, &fde) || !run(&program, fde.instructions))
		return false;
	make_rule(&program, rule);
	return true;
}

static void describe_row(const struct program *program, uint64_t start, uint64_t end,
			 const struct op_rule_sink *sink)
{
	struct op_rule rule;

	make_rule(program, &rule);
	sink->begin_rule(sink->context, &rule);
	sink->interrupted(sink->context, start, end - start);
	/* Shorter rows are those of prologues and epilogues, where no call returns. */
	if (end - start > SHORT_ROW)
		sink->returned_to(sink->context, start + 1, end - start);
}

bool op_cfi_describe(const struct op_cfi_table *table, uint64_t address,
		     const struct op_rule_sink *sink)
{
	struct program program;
	struct op_fde fde;
	uint64_t end;

	if (!begin(&program, table, address, &fde) || fde.size > MAX_DESCRIBED_SIZE)
		return false;
	if (!sink->begin_function(sink->context, fde.start))
		return true;
	end = fde.start + fde.size;
	for (program.bytes = fde.instructions; program.bytes.left;) {
		uint64_t start = program.address;

		if (!run_instruction(&program) || program.bytes.failed || program.address < start ||
		    program.address > end)
			return true;
		if (program.address > start)
			describe_row(&program, start, program.address, sink);
	}
	if (program.address - fde.start < fde.size)
		describe_row(&program, program.address, end, sink);
	return true;
}
