/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Runs ARM instructions symbolically. The model holds no numbers: each register and
 * each stack word written is an op_value, in terms of the registers at the start. So
 * once the model has run as far as a return, its registers are the rule for the start.
 */
#ifndef OPROFILE_COMMON_UNWIND_ARM_MODEL_H
#define OPROFILE_COMMON_UNWIND_ARM_MODEL_H

#include "tools/common/unwind/arm/arm_instruction.h"

#define OP_ARM_SLOTS	40

struct op_arm_model {
	struct op_value registers[OP_ARM_REGISTERS];
	unsigned int slot_count;
	/* The stack words that have been written since the start. */
	struct {
		struct op_value address, value;
	} slots[OP_ARM_SLOTS];
};

void op_arm_model_init(struct op_arm_model *model);
/* The stack word at @address: what the model stored there, or else what was there at the start. */
struct op_value op_arm_model_load(const struct op_arm_model *model, struct op_value address);
/* Takes no branch. If the instruction writes the pc, the value is left in that register. */
void op_arm_model_run(struct op_arm_model *model, const struct op_arm_instruction *instruction);
/* Forgets the registers that a called function need not preserve. */
void op_arm_model_call(struct op_arm_model *model);
/* Makes the rule for returning to @pc now. Returns false if that or the sp is unknown. */
bool op_arm_model_return(const struct op_arm_model *model, struct op_value pc,
			 struct op_rule *rule);

#endif /* OPROFILE_COMMON_UNWIND_ARM_MODEL_H */
