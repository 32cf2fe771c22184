// SPDX-License-Identifier: GPL-2.0
/*
 * The effect of each kind of instruction on the model. The decoders miss many writes to
 * registers, and that does no harm: a function saves a register that its caller needs
 * before it changes it, and the model does see the load that restores it.
 */
#include "tools/common/unwind/arm/arm_model.h"

void op_arm_model_init(struct op_arm_model *model)
{
	for (unsigned int i = 0; i < OP_ARM_PC; i++)
		model->registers[i] = op_sum(i, 0);
	model->registers[OP_ARM_PC] = (struct op_value){};
	model->slot_count = 0;
}

/* The index of the slot for @address, or slot_count if there is none. */
static unsigned int find_slot(const struct op_arm_model *model, struct op_value address)
{
	unsigned int i = 0;

	while (i < model->slot_count &&
	       !op_value_is(model->slots[i].address, OP_SUM, address.base, address.offset))
		i++;
	return i;
}

struct op_value op_arm_model_load(const struct op_arm_model *model, struct op_value address)
{
	unsigned int slot = find_slot(model, address);

	if (address.how != OP_SUM)
		return (struct op_value){};
	if (slot < model->slot_count)
		return model->slots[slot].value;
	address.how = OP_LOAD;
	return address;
}

static void store(struct op_arm_model *model, const struct op_arm_instruction *instruction)
{
	/* Stores to local variables may fill only half of the slots, to leave room for pushes. */
	unsigned int room = instruction->step ? OP_ARM_SLOTS : OP_ARM_SLOTS / 2;

	for (unsigned int i = 0; i < instruction->count; i++) {
		struct op_value address = op_plus(model->registers[OP_ARM_SP],
						  instruction->offset + 4 * i);
		unsigned int slot = find_slot(model, address);

		if (address.how != OP_SUM)
			return;
		if (slot == model->slot_count && slot >= room) {
			if (instruction->step)
				model->registers[OP_ARM_SP].how = OP_UNKNOWN;
			continue;
		}
		model->slots[slot].address = address;
		model->slots[slot].value = model->registers[instruction->list[i]];
		model->slot_count += slot == model->slot_count;
	}
}

static void transfer(struct op_arm_model *model, const struct op_arm_instruction *instruction)
{
	unsigned int rn = instruction->rn;
	struct op_value base = model->registers[rn];

	if (instruction->kind == OP_ARM_STORE && rn == OP_ARM_SP)
		store(model, instruction);
	model->registers[rn] = op_plus(model->registers[rn], instruction->step);
	if (instruction->kind == OP_ARM_STORE)
		return;
	if (rn != OP_ARM_SP && rn != OP_ARM_FP)
		base.how = OP_UNKNOWN;
	for (unsigned int i = 0; i < instruction->count; i++)
		model->registers[instruction->list[i]] =
			op_arm_model_load(model, op_plus(base, instruction->offset + 4 * i));
}

void op_arm_model_run(struct op_arm_model *model, const struct op_arm_instruction *instruction)
{
	struct op_value *registers = model->registers;

	registers[OP_ARM_PC].how = OP_UNKNOWN;
	if (instruction->kind == OP_ARM_ADD)
		registers[instruction->rd] =
			op_plus(registers[instruction->rn], instruction->offset);
	else if (instruction->kind == OP_ARM_CLOBBER)
		registers[instruction->rd].how = OP_UNKNOWN;
	else if (instruction->kind == OP_ARM_LOAD || instruction->kind == OP_ARM_STORE)
		transfer(model, instruction);
}

void op_arm_model_call(struct op_arm_model *model)
{
	static const uint8_t scratch[] = { 0, 1, 2, 3, OP_ARM_IP, OP_ARM_LR };

	for (size_t i = 0; i < sizeof(scratch); i++)
		model->registers[scratch[i]].how = OP_UNKNOWN;
}

bool op_arm_model_return(const struct op_arm_model *model, struct op_value pc,
			 struct op_rule *rule)
{
	if (pc.how == OP_UNKNOWN || model->registers[OP_ARM_SP].how == OP_UNKNOWN)
		return false;
	*rule = (struct op_rule){};
	memcpy(rule->values, model->registers, sizeof(model->registers));
	rule->values[OP_ARM_PC] = pc;
	return true;
}
