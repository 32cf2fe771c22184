// SPDX-License-Identifier: GPL-2.0
/* Adds events to a recording, names them, and groups equal ones into columns. */
#include "tools/lib/perfdata/event.h"

#include <byteswap.h>
#include <stdlib.h>

#include "tools/lib/base/file.h"

static uint8_t reverse_bits(uint8_t byte)
{
	uint8_t reversed = 0;

	for (int bit = 0; bit < 8; bit++)
		reversed |= (byte >> bit & 1) << (7 - bit);
	return reversed;
}

/* Converts an attr from the other byte order; only the fields that we use. */
static void swap_attr(struct perf_event_attr *attr)
{
	/* A machine of the other byte order also allocates bit fields from the other end. */
	uint8_t *flags = (uint8_t *)attr + offsetof(struct perf_event_attr, wakeup_events) - 8;

	for (int i = 0; i < 8; i++)
		flags[i] = reverse_bits(flags[i]);
	attr->type = bswap_32(attr->type);
	attr->size = bswap_32(attr->size);
	attr->config = bswap_64(attr->config);
	attr->sample_period = bswap_64(attr->sample_period);
	attr->sample_type = bswap_64(attr->sample_type);
	attr->read_format = bswap_64(attr->read_format);
	attr->branch_sample_type = bswap_64(attr->branch_sample_type);
	attr->sample_regs_user = bswap_64(attr->sample_regs_user);
	attr->sample_stack_user = bswap_32(attr->sample_stack_user);
}

struct op_event *op_event_add(struct op_recording *recording, struct op_cursor attr)
{
	struct op_event *event;

	if (attr.left < PERF_ATTR_SIZE_VER0)
		return NULL;
	event = op_alloc(1, sizeof(*event));
	memcpy(&event->attr, attr.at, op_min(attr.left, sizeof(event->attr)));
	if (attr.swap)
		swap_attr(&event->attr);
	event->index = recording->events.count;
	event->backend = recording->backend;
	op_push(&recording->events) = event;
	return event;
}

void op_event_add_id(struct op_recording *recording, struct op_event *event, uint64_t id)
{
	if (!event->first_id)
		event->first_id = id;
	op_hash_put(&recording->events_by_id, id, event);
}

struct op_event *op_event_by_id(const struct op_recording *recording, uint64_t id)
{
	return op_hash_get(&recording->events_by_id, id);
}

const char *op_event_generic_name(const struct perf_event_attr *attr)
{
	static const char *const hardware[] = {
		"cpu-cycles", "instructions", "cache-references", "cache-misses",
		"branch-instructions", "branch-misses", "bus-cycles",
		"stalled-cycles-frontend", "stalled-cycles-backend", "ref-cycles",
	};
	static const char *const software[] = {
		"cpu-clock", "task-clock", "page-faults", "context-switches",
		"cpu-migrations", "minor-faults", "major-faults", "alignment-faults",
		"emulation-faults", "dummy",
	};

	if (attr->type == PERF_TYPE_HARDWARE && attr->config < OP_COUNT(hardware))
		return hardware[attr->config];
	if (attr->type == PERF_TYPE_SOFTWARE && attr->config < OP_COUNT(software))
		return software[attr->config];
	return NULL;
}

/*
 * The event's name from perf's EVENT_DESC feature, or NULL. The feature lists an attr,
 * a name and the ids of each event. Events match by id, or else by position.
 */
static char *name_from_perf(const struct op_recording *recording, const struct op_event *event)
{
	struct op_cursor list = recording->features[OP_FEATURE_EVENT_DESC];
	uint32_t count = op_u32(&list), attr_size = op_u32(&list);

	for (size_t i = 0; i < count && !list.failed; i++) {
		struct op_cursor name, ids;
		uint64_t id_count;

		op_take(&list, attr_size);
		id_count = op_u32(&list);
		name = op_take_cursor(&list, op_u32(&list));
		ids = op_take_cursor(&list, id_count * 8);
		if (name.left && (id_count && event->first_id ?
				  op_event_by_id(recording, op_u64(&ids)) == event :
				  i == event->index - recording->first_event))
			return op_copy(name.at, name.left);
	}
	return NULL;
}

/* The event's name from simpleperf's "name,type,config" lines, or NULL. */
static char *name_from_simpleperf(const struct op_recording *recording,
				  const struct perf_event_attr *attr)
{
	char *list = op_format("%s", op_recording_note(recording, "event_type_info") ?: "");
	char *tail = op_format(",%u,%llu", attr->type, attr->config);
	char *rest = list, *line, *name = NULL;

	while (!name && (line = op_next_line(&rest))) {
		if (op_ends_with(line, tail))
			name = op_copy(line, strlen(line) - strlen(tail));
	}
	free(tail);
	free(list);
	return name;
}

static char *name_from_attr(const struct op_recording *recording,
			    const struct perf_event_attr *attr)
{
	char *listed = name_from_simpleperf(recording, attr), *name;
	const char *known = listed ?: op_event_generic_name(attr), *mode = "";

	if (attr->exclude_kernel != attr->exclude_user)
		mode = attr->exclude_kernel ? ":u" : ":k";
	if (known)
		name = op_format("%s%s", known, mode);
	else if (attr->type == PERF_TYPE_RAW)
		name = op_format("r%llx%s", attr->config, mode);
	else
		name = op_format("%u/0x%llx%s", attr->type, attr->config, mode);
	free(listed);
	return name;
}

bool op_events_are_alike(const struct op_event *a, const struct op_event *b)
{
	return a->unit_mask == b->unit_mask && a->attr.exclude_kernel == b->attr.exclude_kernel &&
	       a->attr.exclude_user == b->attr.exclude_user &&
	       (a->name == b->name || !strcmp(a->name, b->name));
}

static bool count_the_same(const struct op_event *a, const struct op_event *b)
{
	return a->attr.type == b->attr.type && a->attr.config == b->attr.config &&
	       op_events_are_alike(a, b);
}

void op_event_settle(struct op_recording *recording, struct op_event *event)
{
	if (event->column)
		return;
	if (!event->name)
		event->name = op_intern_owned(&recording->strings,
					      name_from_perf(recording, event) ?:
					      name_from_attr(recording, &event->attr));
	for (size_t i = 0; i < recording->columns.count; i++) {
		if (count_the_same(recording->columns.at[i]->event, event)) {
			event->column = recording->columns.at[i];
			return;
		}
	}
	event->column = op_alloc(1, sizeof(*event->column));
	event->column->event = event;
	event->column->index = recording->columns.count;
	op_push(&recording->columns) = event->column;
}
