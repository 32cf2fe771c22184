// SPDX-License-Identifier: GPL-2.0
/* Reads ARM code backwards to the push that starts a function, and runs the model from there. */
#include "tools/common/unwind/arm/arm_prologue.h"

#include "tools/common/unwind/arm/arm_model.h"

#define MAX_FUNCTION_SIZE	32768
/* In instructions. It is generous because compilers schedule other work into a prologue. */
#define MAX_PROLOGUE_LENGTH	16

static uint32_t half_at(const struct op_code *code, uint32_t place)
{
	struct op_cursor bytes = op_code_instructions(code, place & ~1U);

	return op_u16(&bytes);
}

/*
 * Whether @place looks like the second half of a 32-bit Thumb instruction. Thumb
 * instructions differ in size, so reading them backwards is never certain.
 */
static bool seems_second_half(const struct op_code *code, uint32_t place)
{
	return place & 1 && op_thumb_is_wide(half_at(code, place - 2)) &&
	       !op_thumb_is_wide(half_at(code, place - 4));
}

static uint32_t registers_pushed(const struct op_code *code, uint32_t place)
{
	struct op_arm_instruction instruction = op_arm_decode(code, place);
	uint32_t mask = 0;

	if (instruction.kind != OP_ARM_STORE || instruction.conditional ||
	    instruction.rn != OP_ARM_SP || (int32_t)instruction.step >= 0)
		return 0;
	for (unsigned int i = 0; i < instruction.count; i++)
		mask |= 1U << instruction.list[i];
	return mask;
}

/* Whether the word at register @fp + @offset is the value that @saved had on entry. */
static bool holds(const struct op_arm_model *model, unsigned int fp, int offset,
		  unsigned int saved)
{
	struct op_value word = op_arm_model_load(model, op_plus(model->registers[fp], offset));

	return op_value_is(word, OP_SUM, saved, 0);
}

/* The layouts that arch/arm/stack.c follows: Clang's, GCC's, GCC's in a leaf, and APCS. */
static bool is_walkable(const struct op_arm_model *model, unsigned int fp, uint32_t pushed)
{
	if (holds(model, fp, 0, fp) && holds(model, fp, 4, OP_ARM_LR))
		return true;
	return fp == OP_ARM_FP && ((holds(model, fp, -4, fp) && holds(model, fp, 0, OP_ARM_LR)) ||
				   (holds(model, fp, 0, fp) && !(pushed >> OP_ARM_LR & 1)) ||
				   (holds(model, fp, -12, fp) && holds(model, fp, -4, OP_ARM_LR)));
}

static void follow_prologue(const struct op_code *code, uint32_t end, unsigned int fp,
			    struct op_arm_prologue *prologue)
{
	uint32_t at = prologue->place;
	struct op_arm_model model;

	op_arm_model_init(&model);
	/*
	 * Only an APCS prologue pushes the pc. It has copied sp to ip before this push,
	 * and may have pushed its arguments in between.
	 */
	if (prologue->pushed >> OP_ARM_PC & 1)
		model.registers[OP_ARM_IP] =
			op_sum(OP_ARM_SP, 4 * __builtin_popcount(registers_pushed(code, at - 4)));
	for (int i = 0; i < MAX_PROLOGUE_LENGTH && at < end; i++) {
		struct op_arm_instruction instruction = op_arm_decode(code, at);

		op_arm_model_run(&model, &instruction);
		if (model.registers[fp].how == OP_SUM && model.registers[fp].base == OP_ARM_SP) {
			prologue->sets_frame = true;
			prologue->walkable = is_walkable(&model, fp, prologue->pushed);
			return;
		}
		at += instruction.size;
	}
}

/* How far back from @place its function can start. */
static uint32_t search_reach(const struct op_code *code, uint32_t place)
{
	struct op_function function;
	uint64_t reach = place;

	if (op_code_function(code, place - OP_INTO_CALL, &function))
		reach -= function.start;
	return reach < MAX_FUNCTION_SIZE ? reach : MAX_FUNCTION_SIZE;
}

struct op_arm_prologue op_arm_find_prologue(const struct op_code *code, uint32_t place)
{
	uint32_t reach = search_reach(code, place);
	unsigned int fp = place & 1 ? OP_ARM_THUMB_FP : OP_ARM_FP, step = place & 1 ? 2 : 4;
	struct op_arm_prologue prologue = {};

	for (uint32_t back = step; back <= reach; back += step) {
		uint32_t pushed = registers_pushed(code, place - back);
		bool at_start = back + step > reach;

		if (pushed & (1U << fp | 1U << OP_ARM_LR) &&
		    (at_start || !seems_second_half(code, place - back))) {
			prologue.pushed = pushed;
			prologue.place = place - back;
			follow_prologue(code, place, fp, &prologue);
			break;
		}
	}
	return prologue;
}
