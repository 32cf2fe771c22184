/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What the module and the recorder exchange for table unwinding. It is private to the module
 * and the tools of one release. Documentation/callgraphs.rst describes the method.
 *
 * A "place" is a code address as a return address would hold it: on ARM, odd in Thumb code.
 * An "epoch" numbers one state of an address space's code. It changes whenever that code may.
 */
#ifndef OPROFILE_UNWIND_RULES_H
#define OPROFILE_UNWIND_RULES_H

#include <linux/types.h>

/* The values of the setting `table_unwind`. It applies only to a run that copies stacks. */
enum op_table_unwind {
	OP_TABLE_OFF,
	OP_TABLE_ON,
	OP_TABLE_CHECK,		/* store the copy beside each chain, so that they can be compared */
};

/* With table unwinding, this note follows a run's attrs: "METHOD DEPTH", both in decimal. */
#define OP_NOTE_TABLE_UNWIND	"table_unwind"

/* The registers that the handler keeps track of. A rule can compute from these only. */
enum op_rule_register {
	OP_RULE_ZERO,		/* always 0 */
	OP_RULE_SP,
	OP_RULE_FP,
	OP_RULE_SECOND_FP,	/* ARM has one frame pointer for each instruction set */
	OP_RULE_LINK,		/* the link register of the innermost frame */
	OP_RULE_CALLER_SP,	/* the result of the same rule's `sp` */
	OP_RULE_REGISTERS = 8
};

/*
 * A formula gives one register of the caller: a register of this frame plus an offset, or the
 * stack word at that address. The formula 0 leaves the register as it is.
 */
#define OP_FORMULA_BASE_MASK	(OP_RULE_REGISTERS - 1)
#define OP_FORMULA_LOAD		8
#define OP_FORMULA_OFFSET_SHIFT	4
#define OP_FORMULA_MAX_OFFSET	0x7ffffff
/* For a register whose value is lost. It gives 1, which is neither a frame nor code. */
#define OP_FORMULA_LOST		(1 << OP_FORMULA_OFFSET_SHIFT | OP_RULE_ZERO)

enum op_rule_kind {
	OP_RULE_STEP,		/* the formulas give the caller */
	OP_RULE_LAST_STEP,	/* the same, but trust it only if the caller is the outermost */
	OP_RULE_OUTERMOST,	/* the stack is whole */
	OP_RULE_END_MARK,	/* the same, but this place is no frame and is left out */
	OP_RULE_COPY,		/* formulas cannot express the step, so copy the stack */
	OP_RULE_KINDS
};

struct op_rule_step {
	__s32 sp, fp, second_fp, pc;
	__u32 kind;
};

/* A rule covers any of the places in one aligned block of this size. */
#define OP_RULE_BLOCK		64
/* A place is a return address. Otherwise, with 0, a sample interrupted it. */
#define OP_RULE_RETURNS		1

/* The file `unwind_rules` takes an array of these. */
struct op_unwind_rule {
	__u64 block;
	__u32 pid, epoch;
	/* By OP_RULE_RETURNS or 0, and then by halves: bit N is the block's address plus N. */
	__u32 places[2][2];
	struct op_rule_step step;
	__u32 unused;
};

/* In a sample's misc: the sample ends with a struct op_rule_miss, after its stack copy. */
#define OP_MISC_RULE_MISSING	0x1000

struct op_rule_miss {
	__u64 place;		/* for which the handler had no rule */
	__u64 time;		/* all mappings of the epoch had been reported by then */
	__u32 epoch;
	__u32 returns;		/* OP_RULE_RETURNS or 0 */
};

#endif /* OPROFILE_UNWIND_RULES_H */
