// SPDX-License-Identifier: GPL-2.0
/*
 * Working out the rule for an interrupted ARM instruction takes a trace to the function's
 * return. But a rule stays true across every instruction that changes none of the registers
 * that it reads, and those can be found by decoding alone.
 */
#include "tools/common/unwind/arm/arm_same_rule.h"

#include "tools/common/unwind/arm/arm_instruction.h"

/* The search covers this many bytes on either side of its start. */
#define REACH			1024
#define MAX_INSTRUCTIONS	192
#define MAX_BRANCHES		32
#define FRAME_REGISTERS		(1U << OP_ARM_THUMB_FP | 1U << OP_ARM_FP | 1U << OP_ARM_LR)

struct search {
	const struct op_code *code;
	uint32_t lowest;		/* the place that the first bit of `seen` stands for */
	uint32_t read;			/* a bit for each register that the rule depends on */
	uint8_t seen[2 * REACH / 2 / 8];
	unsigned int budget;
	op_places_found *found;
	void *context;
};

/* Reports a place. Returns false if it was seen before or is out of reach. */
static bool visit(struct search *search, uint32_t place)
{
	uint32_t index = (place - search->lowest) / 2;

	if (index >= 8 * sizeof(search->seen) || (place ^ search->lowest) & 1 ||
	    search->seen[index / 8] >> index % 8 & 1 || !search->budget)
		return false;
	search->seen[index / 8] |= 1 << index % 8;
	search->budget--;
	search->found(search->context, place, 1);
	return true;
}

/* A call ends the search too: it may never return, and then any code or data can follow it. */
static bool keeps_rule(const struct search *search, const struct op_arm_instruction *instruction)
{
	uint32_t listed = 0, written = instruction->step ? 1U << instruction->rn : 0;

	for (unsigned int i = 0; instruction->kind != OP_ARM_IF_THEN && i < instruction->count; i++)
		listed |= 1U << instruction->list[i];
	switch (instruction->kind) {
	case OP_ARM_OTHER:
	case OP_ARM_IF_THEN:
	case OP_ARM_BRANCH:
		return true;
	case OP_ARM_ADD:
	case OP_ARM_CLOBBER:
		return !(search->read >> instruction->rd & 1);
	case OP_ARM_LOAD:
		return !((written | listed) & search->read);
	case OP_ARM_STORE:
		/* This may be the store that fills a slot which the rule loads from. */
		return !(written & search->read) &&
		       !(instruction->rn == OP_ARM_SP && listed & FRAME_REGISTERS);
	default:
		return false;
	}
}

static bool falls_through(const struct op_arm_instruction *instruction)
{
	return instruction->kind != OP_ARM_BRANCH || instruction->conditional;
}

/* Follows the flow of control, so it meets only real instructions. */
static void search_forwards(struct search *search, uint32_t start)
{
	uint32_t pending[MAX_BRANCHES] = { start };

	for (unsigned int count = 1; count;) {
		for (uint32_t place = pending[--count]; visit(search, place);) {
			struct op_arm_instruction instruction = op_arm_decode(search->code, place);

			if (!keeps_rule(search, &instruction))
				break;
			if (instruction.kind == OP_ARM_BRANCH && count < MAX_BRANCHES)
				pending[count++] = instruction.target;
			if (!falls_through(&instruction))
				break;
			place += instruction.size;
		}
	}
}

/*
 * Thumb code cannot be decoded backwards, since a halfword may be an instruction or half of one.
 * So every halfword is tried, and counts if it runs on into one that counts. No sample ever
 * falls on those that are not really instructions.
 */
static void search_backwards(struct search *search, uint32_t start)
{
	unsigned int alignment = start & 1 ? 2 : 4;
	/* Bit N says that the place N halfwords after the current one has the rule. */
	uint32_t has_rule = 1;

	for (uint32_t place = start - alignment; start - place <= REACH && search->budget;
	     place -= alignment) {
		struct op_arm_instruction instruction = op_arm_decode(search->code, place);

		has_rule <<= alignment / 2;
		if (has_rule >> instruction.size / 2 & 1 && keeps_rule(search, &instruction) &&
		    falls_through(&instruction)) {
			has_rule |= 1;
			visit(search, place);
		}
		if (!(has_rule & 3))
			break;
	}
}

void op_arm_find_places_of_rule(const struct op_code *code, uint64_t place,
				const struct op_rule *rule, op_places_found *found, void *context)
{
	static const uint8_t results[] = { OP_ARM_THUMB_FP, OP_ARM_FP, OP_ARM_SP, OP_ARM_PC };
	struct search search = {
		code, place - REACH, 1U << OP_ARM_PC | 1U << OP_ARM_SP,
		.budget = MAX_INSTRUCTIONS, .found = found, .context = context,
	};

	for (size_t i = 0; i < sizeof(results); i++) {
		if (rule->values[results[i]].how != OP_UNKNOWN)
			search.read |= 1U << rule->values[results[i]].base;
	}
	search_forwards(&search, place);
	/* Without a frame, this may be a function's start, and what precedes is another function. */
	search.budget = MAX_INSTRUCTIONS / 2;
	if (!op_value_is(rule->values[OP_ARM_SP], OP_SUM, OP_ARM_SP, 0))
		search_backwards(&search, place);
}
