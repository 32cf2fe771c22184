// SPDX-License-Identifier: GPL-2.0
/*
 * The pprof format: profile.proto, compressed with gzip. Protocol buffers allow fields
 * in any order, so each string, function and location is written when it is first used.
 */
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/common/base/string_pool.h"
#include "tools/host/common/base/text_buffer.h"
#include "tools/host/opreport/formats/format.h"
#include "tools/host/opreport/model/describe.h"
#include "tools/host/opreport/model/report.h"
#include "tools/lib/base/file.h"
#include "tools/lib/perfdata/event.h"

enum profile_field {
	PROFILE_SAMPLE_TYPE = 1, PROFILE_SAMPLE, PROFILE_MAPPING, PROFILE_LOCATION,
	PROFILE_FUNCTION, PROFILE_STRING, PROFILE_COMMENT = 13, PROFILE_DEFAULT_SAMPLE_TYPE,
};

enum { TYPE_NAME = 1, TYPE_UNIT };
enum { SAMPLE_LOCATIONS = 1, SAMPLE_VALUES, SAMPLE_LABEL };
enum { LABEL_KEY = 1, LABEL_TEXT };
enum { MAPPING_ID = 1, MAPPING_LIMIT = 3, MAPPING_FILE = 5, MAPPING_BUILD_ID, MAPPING_NAMED };
enum { LOCATION_ID = 1, LOCATION_MAPPING, LOCATION_ADDRESS, LOCATION_LINE };
enum { LINE_FUNCTION = 1, LINE_NUMBER };
enum { FUNCTION_ID = 1, FUNCTION_NAME, FUNCTION_FILE = 4 };
enum { WIRE_NUMBER = 0, WIRE_BYTES = 2 };

struct message {
	OP_VEC(uint8_t) bytes;
};

struct writer {
	const struct report *report;
	gzFile file;
	struct op_tally strings, mappings, functions, locations;
};

static void put_varint(struct message *message, uint64_t value)
{
	for (; value > 0x7f; value >>= 7)
		op_push(&message->bytes) = value | 0x80;
	op_push(&message->bytes) = value;
}

static void put_number(struct message *message, unsigned int field, uint64_t value)
{
	put_varint(message, field << 3 | WIRE_NUMBER);
	put_varint(message, value);
}

static void put_bytes(struct message *message, unsigned int field, const void *data, size_t size)
{
	put_varint(message, field << 3 | WIRE_BYTES);
	put_varint(message, size);
	for (size_t i = 0; i < size; i++)
		op_push(&message->bytes) = ((const uint8_t *)data)[i];
}

/* Appends @inner to @message as a nested message, and leaves @inner empty. */
static void put_message(struct message *message, unsigned int field, struct message *inner)
{
	put_bytes(message, field, inner->bytes.at, inner->bytes.count);
	free(inner->bytes.at);
	*inner = (struct message){};
}

/* Writes encoded fields of the top-level Profile message to the file, and frees them. */
static void write_fields(struct writer *writer, struct message *fields)
{
	gzwrite(writer->file, fields->bytes.at, fields->bytes.count);
	free(fields->bytes.at);
}

static void write_message(struct writer *writer, enum profile_field field, struct message *inner)
{
	struct message outer = {};

	put_message(&outer, field, inner);
	write_fields(writer, &outer);
}

/* Sets @id to the number of the key (@first, @second), from 1. Returns true if it is new. */
static bool assign_id(struct op_tally *ids, uint64_t first, uint64_t second, uint64_t *id)
{
	size_t known = ids->count;

	*id = op_tally_find(ids, (uint64_t[]){ first, second }) + 1;
	return *id > known;
}

static uint64_t string_id(struct writer *writer, const char *raw)
{
	const char *text = op_keep(op_printable(raw ?: ""));
	struct message field = {};
	uint64_t id;

	if (assign_id(&writer->strings, (uintptr_t)text, 0, &id)) {
		put_bytes(&field, PROFILE_STRING, text, strlen(text));
		write_fields(writer, &field);
	}
	return id - 1;
}

static void write_text(struct writer *writer, enum profile_field field, const char *text)
{
	struct message fields = {};

	put_number(&fields, field, string_id(writer, text));
	write_fields(writer, &fields);
}

static uint64_t mapping_id(struct writer *writer, const struct function *function)
{
	const struct op_image *image = function->image;
	struct message mapping = {};
	uint64_t id;

	if (!assign_id(&writer->mappings, (uintptr_t)function->unnamed, 0, &id))
		return id;
	put_number(&mapping, MAPPING_ID, id);
	put_number(&mapping, MAPPING_LIMIT, UINT64_MAX);
	put_number(&mapping, MAPPING_FILE, string_id(writer, image->path));
	put_number(&mapping, MAPPING_BUILD_ID,
		   string_id(writer, op_build_id_text(&image->build_id).hex));
	put_number(&mapping, MAPPING_NAMED, true);
	write_message(writer, PROFILE_MAPPING, &mapping);
	return id;
}

static uint64_t function_id(struct writer *writer, const struct op_source_line *line)
{
	uint64_t name = string_id(writer, line->function), file = string_id(writer, line->file), id;
	struct message function = {};

	if (!assign_id(&writer->functions, name, file, &id))
		return id;
	put_number(&function, FUNCTION_ID, id);
	put_number(&function, FUNCTION_NAME, name);
	put_number(&function, FUNCTION_FILE, file);
	write_message(writer, PROFILE_FUNCTION, &function);
	return id;
}

static uint64_t location_id(struct writer *writer, const struct node *node)
{
	struct op_source_line lines[OP_MAX_INLINES];
	struct message location = {}, line = {};
	size_t count;
	uint64_t id;

	if (!assign_id(&writer->locations, node->function->index, node->vaddr, &id))
		return id;
	count = node->vaddr ? inlines_of(node->function, node->vaddr, lines) : 0;
	if (count && writer->report->options.no_inlines) {
		lines[0] = lines[count - 1];
		count = 1;
	}
	if (!count)
		lines[count++] = (struct op_source_line){ .function = short_frame_name(node->function) };
	put_number(&location, LOCATION_ID, id);
	if (node->function->image)
		put_number(&location, LOCATION_MAPPING, mapping_id(writer, node->function));
	put_number(&location, LOCATION_ADDRESS, node->vaddr);
	for (size_t i = 0; i < count; i++) {
		put_number(&line, LINE_FUNCTION, function_id(writer, &lines[i]));
		put_number(&line, LINE_NUMBER, lines[i].line);
		put_message(&location, LOCATION_LINE, &line);
	}
	write_message(writer, PROFILE_LOCATION, &location);
	return id;
}

static void put_label(struct writer *writer, struct message *sample, const char *key,
		      const char *text)
{
	struct message label = {};

	put_number(&label, LABEL_KEY, string_id(writer, key));
	put_number(&label, LABEL_TEXT, string_id(writer, text));
	put_message(sample, SAMPLE_LABEL, &label);
}

static void write_sample(struct writer *writer, const struct column *column, size_t number,
			 const char *part)
{
	struct op_count count = op_tally_row(&column->tree, number)->count;
	const struct node *node = op_tally_key(&column->tree, number);
	struct message sample = {}, list = {};

	for (; node->parent; node = op_tally_key(&column->tree, node->parent - 1)) {
		/* A location with an address lists the functions that were inlined there itself. */
		if (!node->vaddr || !node->function->inlined)
			put_varint(&list, location_id(writer, node));
	}
	put_message(&sample, SAMPLE_LOCATIONS, &list);
	for (size_t i = 0; i < writer->report->events.count; i++) {
		put_varint(&list, i == column->event->index ? count.samples : 0);
		put_varint(&list, i == column->event->index ? count.period : 0);
	}
	put_message(&sample, SAMPLE_VALUES, &list);
	put_label(writer, &sample, "app", node->function->name);
	if (*part)
		put_label(writer, &sample, "part", part);
	write_message(writer, PROFILE_SAMPLE, &sample);
}

static void write_type(struct writer *writer, const char *name, const char *unit)
{
	struct message type = {};

	put_number(&type, TYPE_NAME, string_id(writer, name));
	put_number(&type, TYPE_UNIT, string_id(writer, unit));
	write_message(writer, PROFILE_SAMPLE_TYPE, &type);
}

/* Each event has two values: its samples, and the sum of their periods. */
static void write_types(struct writer *writer)
{
	const struct report *report = writer->report;

	if (report->events.count <= 1)
		write_type(writer, "samples", "count");
	for (size_t i = 0; i < report->events.count; i++) {
		const struct op_event *event = report->events.at[i]->first;
		bool is_clock = event->attr.type == PERF_TYPE_SOFTWARE &&
				event->attr.config <= PERF_COUNT_SW_TASK_CLOCK;

		if (report->events.count > 1)
			write_type(writer, op_keep(op_format("%s_samples", event->name)), "count");
		write_type(writer, event->name, is_clock || op_event_is_wait(event) ? "nanoseconds" : "count");
		if (!i)
			write_text(writer, PROFILE_DEFAULT_SAMPLE_TYPE, event->name);
	}
}

static void write_profile(struct writer *writer)
{
	const struct report *report = writer->report;
	char *header = report_header(report), *rest = header, *line;

	string_id(writer, "");
	write_types(writer);
	while ((line = op_next_line(&rest)) && *line)
		write_text(writer, PROFILE_COMMENT, line);
	free(header);
	for (size_t i = 0; i < report->columns.count; i++) {
		const struct column *column = report->columns.at[i];
		const char *part = column_part(report, column);

		for (size_t j = 0; j < column->tree.count; j++) {
			if (op_tally_row(&column->tree, j)->count.samples)
				write_sample(writer, column, j, part);
		}
	}
}

static void print_pprof(FILE *out, const struct report *report)
{
	const struct op_tally ids = OP_TALLY(uint64_t[2]);
	struct writer writer = { report, gzdopen(dup(fileno(out)), "wb"), ids, ids, ids, ids };
	int error = Z_ERRNO;

	if (writer.file) {
		write_profile(&writer);
		gzerror(writer.file, &error);
	}
	if (error || gzclose(writer.file))
		op_die("cannot write the output: %s", strerror(errno));
	op_tally_free(&writer.strings);
	op_tally_free(&writer.mappings);
	op_tally_free(&writer.functions);
	op_tally_free(&writer.locations);
}

const struct report_format pprof_format = {
	.name = "pprof",
	.print = print_pprof,
	.ignored_options = "%adnrstw",
	.needs_stacks = true,
	.is_binary = true,
};
