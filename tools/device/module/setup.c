// SPDX-License-Identifier: GPL-2.0
/* The setup: the values of the module's files, as read from it or derived from the settings. */
#include <inttypes.h>

#include "tools/device/module/model_events.h"
#include "tools/device/module/setup.h"
#include "tools/device/os/message.h"
#include "tools/device/os/text.h"

#define DEFAULT_STACK_SIZE	16384
/* Table unwinding keeps few copies, so they can allow for the larger frames of 64-bit code. */
#define TABLE_STACK_SIZE	(4096 * sizeof(long))

const struct op_cpu_desc *setup_cpu(void)
{
	char cpu_type[FS_WORD_MAX];
	const struct op_cpu_desc *cpu = fs_cpu_type(cpu_type) ? NULL : cpu_find(cpu_type);

	model_events_enable(cpu);
	return cpu;
}

void setup_read(struct setup *setup)
{
	struct fs_state state;

	setup->slot_count = fs_slot_count();
	for (unsigned int i = 0; i < setup->slot_count; i++) {
		setup->enabled[i] = fs_slot_number(i, "enabled");
		setup->slots[i] = (struct event){
			.code = fs_slot_number(i, "event"),
			.count = fs_slot_number(i, "count"),
			.unit_mask = fs_slot_number(i, "unit_mask"),
			.extra = fs_slot_number(i, "extra"),
			.kernel = fs_slot_number(i, "kernel"),
			.user = fs_slot_number(i, "user"),
			.vary = fs_slot_number(i, "vary"),
			.counts_only = !fs_slot_number(i, "sample"),
		};
		fs_slot_name(i, setup->slots[i].name, sizeof(setup->slots[i].name));
		setup->slots[i].is_model_specific = *setup->slots[i].name;
	}
	fs_selected_backend(setup->backend);
	setup->backtrace_depth = fs_number("backtrace_depth");
	setup->stack_size = fs_number("stack_size");
	setup->table_unwind = fs_number("table_unwind");
	setup->frequency = fs_number("frequency");
	setup->off_cpu = fs_number("off_cpu");
	setup->count_pid = fs_number("count_pid");
	setup->buffer_watershed = fs_number("buffer_watershed");
	fs_read_state(&state);
	setup->buffer_size = state.buffer_size;
	setup->cpu_buffer_size = state.cpu_buffer_size;
}

/* A count of 0 makes the module derive one from the frequency. */
static int set_slot(struct setup *setup, unsigned int slot, const struct op_cpu_desc *cpu,
		    const char *spec)
{
	struct event *event = &setup->slots[slot];

	if (event_parse(cpu, spec, event))
		return -1;
	if (setup->frequency && event->vary)
		event->count = 0;
	setup->enabled[slot] = 1;
	return 0;
}

static int apply_events(struct setup *setup, const struct settings *settings)
{
	const struct op_cpu_desc *cpu = setup_cpu();

	if (!cpu || check_event_count(cpu, settings->event_count, setup->slot_count))
		return -1;
	memset(setup->enabled, 0, sizeof(setup->enabled));
	setup->frequency = settings->frequency;
	if (!setup->frequency && settings_depth(settings) && !settings->event_count)
		setup->frequency = OP_DEFAULT_FREQUENCY;
	for (unsigned int i = 0; i < settings->event_count; i++)
		if (set_slot(setup, i, cpu, settings->events[i]))
			return -1;
	if (settings->event_count || settings->timer || !cpu_has_counters(cpu) ||
	    !strcmp(setup->backend, "timer"))
		return 0;
	return set_slot(setup, 0, cpu, "default");
}

static uint64_t or_default(uint64_t value, uint64_t usual)
{
	return value ? value : usual;
}

int setup_apply_settings(struct setup *setup, const struct settings *settings)
{
	uint64_t buffer_size = or_default(settings->buffer_size, OP_DEFAULT_BUFFER_SIZE);

	if (*settings->backend)
		copy_text(setup->backend, sizeof(setup->backend), settings->backend);
	setup->backtrace_depth = settings_depth(settings);
	setup->off_cpu = settings->off_cpu;
	setup->stack_size = 0;
	setup->table_unwind = settings_table_unwind(settings);
	if (settings_copy_stacks(settings)) {
		uint64_t usual = setup->table_unwind ? TABLE_STACK_SIZE : DEFAULT_STACK_SIZE;

		/* The stack is copied in whole 64-bit words. */
		setup->stack_size = (or_default(settings->stack_size, usual) + 7) & ~7ULL;
	}
	setup->cpu_buffer_size = settings->cpu_buffer_size;
	setup->buffer_size = settings->buffer_size;
	setup->buffer_watershed = or_default(settings->buffer_watershed, buffer_size *
					     OP_DEFAULT_BUFFER_WATERSHED / OP_DEFAULT_BUFFER_SIZE);
	if (setup->buffer_watershed >= buffer_size)
		return fail("--buffer-watershed must be less than the buffer size, %" PRIu64,
			    buffer_size);
	return apply_events(setup, settings);
}

int setup_apply_daemon_events(struct setup *setup, char *list)
{
	const struct op_cpu_desc *cpu = setup_cpu();
	const char *spec;

	if (!cpu)
		return -1;
	memset(setup->enabled, 0, sizeof(setup->enabled));
	/* A client that passes this list does not know these settings, and cannot undo them. */
	setup->frequency = 0;
	setup->off_cpu = 0;
	while ((spec = next_field(&list, ",\n"))) {
		struct event event;
		unsigned int slot;

		if (!*spec)
			continue;
		if (event_parse_slot(cpu, spec, &event, &slot) ||
		    check_event_count(cpu, slot + 1, setup->slot_count))
			return -1;
		if (setup->enabled[slot])
			return fail("two events name counter %u; give each its own", slot);
		/* The list has no field for the extra bits, so keep those that the slot has. */
		if (!event.extra && !event.is_model_specific)
			event.extra = setup->slots[slot].extra;
		setup->slots[slot] = event;
		setup->enabled[slot] = 1;
	}
	return 0;
}

static int write_slot(unsigned int slot, const struct event *event, uint64_t enabled)
{
	return fs_write_slot(slot, "enabled", enabled) ||
	       fs_write_slot(slot, "event", event->code) ||
	       fs_write_slot(slot, "count", event->count) ||
	       fs_write_slot(slot, "unit_mask", event->unit_mask) ||
	       fs_write_slot(slot, "kernel", event->kernel) ||
	       fs_write_slot(slot, "user", event->user) ||
	       fs_write_slot(slot, "vary", event->vary) ||
	       fs_write_slot(slot, "sample", !event->counts_only) ||
	       (fs_has("0/extra") && fs_write_slot(slot, "extra", event->extra)) ||
	       fs_write_slot_name(slot, event->is_model_specific ? event->name : "");
}

static int write_size(const char *name, uint64_t size)
{
	return size ? fs_write_number(name, size) : fs_write(name, OP_AUTO_SIZE);
}

int setup_write(const struct setup *setup)
{
	for (unsigned int i = 0; i < setup->slot_count; i++)
		if (write_slot(i, &setup->slots[i], setup->enabled[i]))
			return -1;
	if (fs_write("backend", setup->backend) ||
	    fs_write_number("backtrace_depth", setup->backtrace_depth) ||
	    fs_write_number("stack_size", setup->stack_size) ||
	    fs_write_number("table_unwind", setup->table_unwind) ||
	    fs_write_number("frequency", setup->frequency) ||
	    fs_write_number("off_cpu", setup->off_cpu) ||
	    fs_write_number("count_pid", setup->count_pid) ||
	    write_size("buffer_size", setup->buffer_size) ||
	    fs_write_number("buffer_watershed", setup->buffer_watershed) ||
	    write_size("cpu_buffer_size", setup->cpu_buffer_size))
		return -1;
	return 0;
}
