/* SPDX-License-Identifier: GPL-2.0 */
/* Evaluates the DWARF expressions that appear in call frame information. */
#ifndef OPROFILE_COMMON_UNWIND_DWARF_EXPRESSION_H
#define OPROFILE_COMMON_UNWIND_DWARF_EXPRESSION_H

#include "tools/common/unwind/frame_state.h"

/* The operations that are supported, from section 7.7.1 of DWARF 5 (DW_OP_*). */
enum op_dwarf_operation {
	OP_DW_DEREF = 0x06,
	OP_DW_CONST1U = 0x08,
	OP_DW_CONST1S,
	OP_DW_CONST2U,
	OP_DW_CONST2S,
	OP_DW_CONST4U,
	OP_DW_CONST4S,
	OP_DW_CONST8U,
	OP_DW_CONST8S,
	OP_DW_CONSTU,
	OP_DW_CONSTS,
	OP_DW_DUP,
	OP_DW_DROP,
	OP_DW_AND = 0x1a,
	OP_DW_MINUS = 0x1c,
	OP_DW_MUL = 0x1e,
	OP_DW_OR = 0x21,
	OP_DW_PLUS,
	OP_DW_PLUS_UCONST,
	OP_DW_SHL,
	OP_DW_SHR,
	OP_DW_GE = 0x2a,
	OP_DW_LT = 0x2d,
	OP_DW_LIT0 = 0x30,
	OP_DW_LIT31 = 0x4f,
	OP_DW_BREG0 = 0x70,
	OP_DW_BREG31 = 0x8f,
	OP_DW_BREGX = 0x92,
};

/*
 * A register's expression starts with the CFA on its operand stack: pass @push_cfa.
 * Returns false if the expression is damaged, uses another operation, or needs a
 * register or a stack word that @state lacks.
 */
bool op_dwarf_evaluate(struct op_cursor expression, struct op_frame_state *state, bool push_cfa,
		       uint64_t *result);

#endif /* OPROFILE_COMMON_UNWIND_DWARF_EXPRESSION_H */
