/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A rule says how to compute the caller's registers from those of a frame. Every
 * source of unwind information is translated into this one form.
 */
#ifndef OPROFILE_COMMON_UNWIND_FRAME_RULE_H
#define OPROFILE_COMMON_UNWIND_FRAME_RULE_H

#include "tools/common/unwind/frame_state.h"

enum op_how {
	OP_UNKNOWN,
	OP_SUM,			/* register `base` + offset */
	OP_LOAD,		/* the stack word at register `base` + offset */
	OP_COMPUTE,		/* the result of a DWARF expression */
	OP_COMPUTE_LOAD,	/* the stack word at that result */
};

/* An expression is the `length` bytes at `offset` in the rule's `expressions`. */
struct op_value {
	uint8_t how, base;
	uint16_t length;
	int32_t offset;
};

/* A rule owns no memory, so it can be copied. It is valid as long as its table is. */
struct op_rule {
	/* Values are based on OP_CFA only where the CFA is not a plain OP_SUM. */
	struct op_value cfa;
	struct op_value values[OP_REGISTERS];

	const uint8_t *expressions;
	bool swap;		/* the expressions are in the other byte order */
	bool outermost;		/* the frame has no caller */
	bool signal;		/* the frame returns from a signal, to an interrupted frame */
};

static inline struct op_value op_sum(unsigned int base, int32_t offset)
{
	return (struct op_value){ .how = OP_SUM, .base = base, .offset = offset };
}

static inline struct op_value op_load(unsigned int base, int32_t offset)
{
	return (struct op_value){ .how = OP_LOAD, .base = base, .offset = offset };
}

/* @value + @amount. It is unknown where an op_value cannot express it, as after a load. */
static inline struct op_value op_plus(struct op_value value, uint32_t amount)
{
	if (value.how == OP_SUM)
		return op_sum(value.base, (int32_t)(value.offset + amount));
	return amount ? (struct op_value){} : value;
}

static inline bool op_value_is(struct op_value value, enum op_how how, unsigned int base,
			       int32_t offset)
{
	return value.how == how && value.base == base && value.offset == offset;
}

/* Starts a rule in which every register keeps its value, except that the pc is unknown. */
void op_rule_init(struct op_rule *rule, const struct op_machine *machine);
/* The rule for a frame pointer that points at its caller's, with the return address above. */
void op_rule_by_frame_pointer(struct op_rule *rule, const struct op_machine *machine);
/* Moves @state to the caller's frame. Returns false if its pc or stack pointer is unknown. */
bool op_rule_apply(const struct op_rule *rule, struct op_frame_state *state);

#endif /* OPROFILE_COMMON_UNWIND_FRAME_RULE_H */
