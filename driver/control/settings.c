// SPDX-License-Identifier: GPL-2.0
/* Holds the settings, and gives them their defaults. */
#include <linux/string.h>

#include "driver/control/settings.h"

struct op_settings op_settings;

static struct op_size default_size(unsigned long value)
{
	return (struct op_size){ .value = value, .default_value = value };
}

void op_settings_reset_sizes(void)
{
	op_settings.buffer_size = default_size(OP_DEFAULT_BUFFER_SIZE);
	op_settings.buffer_watershed = OP_DEFAULT_BUFFER_WATERSHED;
	op_settings.cpu_buffer_size = default_size(OP_DEFAULT_CPU_BUFFER_SIZE);
}

void op_settings_init(enum op_choice choice)
{
	int slot;

	op_settings_reset_sizes();
	op_settings.choice = choice;
	for (slot = 0; slot < OP_MAX_SLOTS; slot++) {
		op_settings.slots[slot].kernel = 1;
		op_settings.slots[slot].user = 1;
		op_settings.slots[slot].sample = 1;
	}
}

void op_slot_set_name(struct op_slot *slot, const char *name)
{
	strscpy(slot->name.text, name, sizeof(slot->name.text));
	slot->name.event = slot->event;
	slot->name.unit_mask = slot->unit_mask;
	slot->name.extra = slot->extra;
}

const char *op_slot_name(const struct op_slot *slot)
{
	bool same_event = slot->name.event == slot->event &&
			  slot->name.unit_mask == slot->unit_mask && slot->name.extra == slot->extra;

	return same_event ? slot->name.text : "";
}
