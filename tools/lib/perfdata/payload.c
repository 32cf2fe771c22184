// SPDX-License-Identifier: GPL-2.0
/*
 * Decodes payloads. A recording's tracing data includes the "format" file of each
 * tracepoint, as tracefs shows it:
 *
 *	ID: 47
 *	format:
 *		field:char prev_comm[16];	offset:8;	size:16;	signed:0;
 *
 * The file's "print fmt" is C source code, and is not interpreted.
 */
#include "tools/lib/perfdata/payload.h"

#include <inttypes.h>
#include <stdlib.h>

#define ID_LINE		"\nID: "
#define FIELD_PREFIX	"\tfield:"
#define MAX_LINE	512
/* With more fields than any tracepoint has, the text could be many times the file's size. */
#define MAX_FIELDS	256

enum placement {
	IN_PLACE,
	DYNAMIC,	/* the field holds the value's length and offset, 16 bits each */
	RELATIVE,	/* the same, but the offset counts from the field's end */
};

struct field {
	char *name;
	uint64_t offset, size;
	enum placement placement;
	bool is_array, is_text, is_pointer, is_signed;
};

struct layout {
	OP_VEC(struct field) fields;
};

static uint64_t number_after(const char *text, const char *label)
{
	const char *found = strstr(text, label);

	return found ? strtoull(found + strlen(label), NULL, 10) : 0;
}

/* @type starts with a C declaration, such as "char comm[16];" or "__data_loc char[] path;". */
static void add_field(struct layout *layout, char *type)
{
	struct field field = {
		.offset = number_after(type, "\toffset:"), .size = number_after(type, "\tsize:"),
		.is_signed = number_after(type, "\tsigned:"),
	};
	char *name, *bracket;

	type[strcspn(type, ";")] = '\0';
	bracket = strchr(type, '[');
	if (op_starts_with(type, "__data_loc "))
		field.placement = DYNAMIC;
	else if (op_starts_with(type, "__rel_loc "))
		field.placement = RELATIVE;
	else if (bracket)
		*bracket = '\0';
	name = strrchr(type, ' ');
	if (!name || op_starts_with(name, " common_"))
		return;
	*name = '\0';
	field.name = op_format("%s", name + 1);
	field.is_array = bracket || field.placement != IN_PLACE;
	field.is_pointer = strchr(type, '*');
	field.is_text = field.is_array && !field.is_pointer && strstr(type, "char") &&
			!strstr(type, "unsigned");
	op_push(&layout->fields) = field;
}

/* Copies the next line, shortened if need be. Returns false if there is no whole one. */
static bool take_line(struct op_cursor *text, char line[MAX_LINE])
{
	const uint8_t *end = text->left ? memchr(text->at, '\n', text->left) : NULL;
	size_t length = end ? op_min(end - text->at, MAX_LINE - 1) : 0;

	if (!end)
		return false;
	memcpy(line, op_take(text, end - text->at + 1), length);
	line[length] = '\0';
	return true;
}

/* Reads the format whose ID line is next in @text. */
static void read_layout(struct op_payloads *payloads, struct op_cursor *text)
{
	struct layout *layout;
	char line[MAX_LINE];
	uint64_t id;

	if (!take_line(text, line))
		return;
	id = strtoull(line, NULL, 10);
	if (op_hash_get(&payloads->layouts, id))
		return;
	layout = op_alloc(1, sizeof(*layout));
	op_hash_put(&payloads->layouts, id, layout);
	while (take_line(text, line) && !op_starts_with(line, "print fmt:")) {
		if (op_starts_with(line, FIELD_PREFIX) && layout->fields.count < MAX_FIELDS)
			add_field(layout, line + strlen(FIELD_PREFIX));
	}
}

static void read_layouts(struct op_payloads *payloads, struct op_cursor text)
{
	const uint8_t *found;

	while (text.left && (found = memmem(text.at, text.left, ID_LINE, strlen(ID_LINE)))) {
		op_take(&text, found - text.at + strlen(ID_LINE));
		read_layout(payloads, &text);
	}
	payloads->read = true;
}

static char *bytes_text(struct op_cursor bytes)
{
	char *text = op_alloc(2 * bytes.left + 1, 1);

	for (size_t i = 0; i < 2 * bytes.left; i++)
		text[i] = "0123456789abcdef"[bytes.at[i / 2] >> (i % 2 ? 0 : 4) & 15];
	return text;
}

static char *number_text(const struct field *field, struct op_cursor bytes)
{
	uint64_t sign = 1ULL << (8 * bytes.left - 1);
	uint64_t number = bytes.left == 1 ? op_u8(&bytes) : bytes.left == 2 ? op_u16(&bytes) :
			  bytes.left == 4 ? op_u32(&bytes) : op_u64(&bytes);

	if (field->is_pointer)
		return op_format("0x%" PRIx64, number);
	if (field->is_signed)
		return op_format("%" PRId64, (int64_t)((number ^ sign) - sign));
	return op_format("%" PRIu64, number);
}

static struct op_cursor part_of(struct op_cursor payload, uint64_t offset, uint64_t size)
{
	op_take(&payload, offset);
	return op_take_cursor(&payload, size);
}

static char *value_text(const struct field *field, struct op_cursor payload)
{
	struct op_cursor bytes = part_of(payload, field->offset, field->size);

	if (field->placement != IN_PLACE && !bytes.failed) {
		uint64_t base = field->placement == RELATIVE ? field->offset + field->size : 0;
		uint32_t place = op_u32(&bytes);

		bytes = part_of(payload, base + (place & 0xffff), place >> 16);
	} else if (field->is_array && !field->size && !bytes.failed) {
		/* An array without a size takes the rest of the payload. */
		bytes = part_of(payload, field->offset, payload.left - field->offset);
	}
	if (bytes.failed)
		return op_format("[truncated]");
	if (field->is_text)
		return op_copy(bytes.at, bytes.left);
	if (field->is_array || !bytes.left || bytes.left > 8 || bytes.left & (bytes.left - 1))
		return bytes_text(bytes);
	return number_text(field, bytes);
}

/* Returns @text with one more "name=value". It frees @text, which may be NULL, and @value. */
static char *append(char *text, const char *name, char *value)
{
	char *longer = op_format("%s%s%s=%s", text ?: "", text ? " " : "", name, value);

	free(text);
	free(value);
	return longer;
}

char *op_payload_text(struct op_payloads *payloads, const struct op_recording *recording,
		      const struct op_record *record)
{
	const struct perf_event_attr *attr = &record->event->attr;
	const struct layout *layout = NULL;
	char *text = NULL;

	if (!payloads->read)
		read_layouts(payloads, recording->features[OP_FEATURE_TRACING_DATA]);
	/* Ids differ between boots, so the layouts hold only for the first of several streams. */
	if (attr->type == PERF_TYPE_TRACEPOINT && !recording->first_event)
		layout = op_hash_get(&payloads->layouts, attr->config);
	if (!layout)
		return append(NULL, "raw", bytes_text(record->sample.raw));
	for (size_t i = 0; i < layout->fields.count; i++)
		text = append(text, layout->fields.at[i].name,
			      value_text(&layout->fields.at[i], record->sample.raw));
	return text ?: op_copy("", 0);
}

static void free_layout(void *memory)
{
	struct layout *layout = memory;

	for (size_t i = 0; i < layout->fields.count; i++)
		free(layout->fields.at[i].name);
	free(layout->fields.at);
	free(layout);
}

void op_payloads_free(struct op_payloads *payloads)
{
	op_hash_clear(&payloads->layouts, free_layout);
}
