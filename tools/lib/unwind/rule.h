/* SPDX-License-Identifier: GPL-2.0 */
/* How a caller's registers follow from those at one address, whatever told us so. */
#ifndef OPROFILE_LIB_UNWIND_RULE_H
#define OPROFILE_LIB_UNWIND_RULE_H

#include <elfutils/libdw.h>

#include "tools/common/cursor.h"
#include "tools/lib/base/util.h"

/* Registers have their DWARF numbers. x86-64 has the most. */
#define OP_REGISTERS	17
/* A base besides them: the value of a rule's `cfa`. */
#define OP_BASE_CFA	OP_REGISTERS

struct op_machine {
	unsigned int elf_machine;
	unsigned int word;		/* in bytes */
	unsigned int sp, fp, pc;	/* pc is the last register */
	uint8_t perf_numbers[OP_REGISTERS];
};

extern const struct op_machine op_arm, op_i386, op_x86_64;

enum op_how {
	OP_UNKNOWN,
	OP_SUM,			/* base + offset */
	OP_LOAD,		/* the word at base + offset */
	OP_COMPUTE,		/* the result of `length` operations, from number `offset` */
	OP_COMPUTE_LOAD,	/* the word at that result */
};

struct op_value {
	uint8_t how, base;
	uint16_t length;
	int32_t offset;
};

struct op_rule {
	struct op_value cfa;		/* needed only by values that are based on it */
	struct op_value values[OP_REGISTERS];

	OP_VEC(Dwarf_Op) operations;
	bool outermost;			/* there is no caller */
	bool signal;			/* the "caller" was interrupted */
};

static inline struct op_value op_sum(unsigned int base, int32_t offset)
{
	return (struct op_value){ .how = OP_SUM, .base = base, .offset = offset };
}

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

/* A thread's registers in one of its frames, and the copy of its stack. */
struct op_state {
	const struct op_machine *machine;
	uint64_t registers[OP_REGISTERS + 1];
	uint32_t known;			/* a bit for each of them */
	uint64_t stack_start;
	struct op_cursor stack;
	bool overran;			/* a read went past the copy's end */
};

static inline bool op_state_has_frame(const struct op_state *state)
{
	uint32_t needed = 1U << state->machine->pc | 1U << state->machine->sp;

	return (state->known & needed) == needed;
}

/* A word of the stack; false if the copy lacks it. */
bool op_state_read(struct op_state *state, uint64_t address, uint64_t *word);
/* Moves to the caller's frame. False if its address or stack pointer is not known. */
bool op_state_step(struct op_state *state, const struct op_rule *rule);
/* Runs a DWARF expression. */
bool op_state_compute(struct op_state *state, const Dwarf_Op *operations, size_t count,
		      uint64_t *result);

#endif /* OPROFILE_LIB_UNWIND_RULE_H */
