// SPDX-License-Identifier: GPL-2.0
/* optrace ports: prints a port I/O trace's totals by port and by caller. */
#include <inttypes.h>
#include <stdlib.h>

#include "tools/common/json.h"
#include "tools/host/common/base/messages.h"
#include "tools/host/common/base/text.h"
#include "tools/host/common/options.h"
#include "tools/host/common/output.h"
#include "tools/host/common/shared_options.h"
#include "tools/host/optrace/ports/port_trace.h"
#include "tools/host/optrace/subcommands.h"

#define DEVICE_WIDTH	20

static bool wants_json;
static const char *map_path, *accessors;

static const struct op_option options[] = {
	{ "ioports", 0, "FILE", "name devices by this copy of /proc/ioports", .text = &map_path },
	{ "accessors", 0, "PATTERNS", "in stacks, also look past these functions", .text = &accessors },
	{ "json", 'j', NULL, "write JSON", .flag = &wants_json },
	{}
};

static const struct op_command command = {
	.usage = "ports [OPTION]... [comm:PATTERN] [FILE]",
	.summary = "Sums portio events by port and caller. It reads the text of tracefs,\n"
		   "trace-cmd report or perf script, from FILE or standard input.",
	.options = options,
};

struct row {
	const char *caller;		/* NULL in a row of a port */
	uint32_t port;			/* 0 in a row of a caller */
	unsigned int widths;		/* the sizes in bytes, or-ed together */
	uint64_t reads, writes;
};

struct rows {
	OP_VEC(struct row) list;
};

/* With OF_DRIVERS, only accesses that have a stack count, and the driver function is the caller. */
enum grouping { BY_PORT = 1, BY_CALLER = 2, OF_DRIVERS = 4 };

static int compare_rows(const void *first, const void *second)
{
	const struct row *a = first, *b = second;

	return op_compare(a->port, b->port) ?:
	       op_compare(b->reads + b->writes, a->reads + a->writes) ?:
	       strcmp(a->caller ?: "", b->caller ?: "");
}

/* Sums the accesses by @grouping. The rows are sorted by port, and then busiest first. */
static struct rows group(const struct port_trace *trace, unsigned int grouping)
{
	const struct op_tally *accesses = grouping & OF_DRIVERS ? &trace->by_driver : &trace->accesses;
	struct op_tally keys = OP_TALLY(struct access);
	struct rows rows = {};

	for (size_t i = 0; i < accesses->count; i++) {
		const struct access *access = op_tally_key(accesses, i);
		struct access key = {
			.caller = grouping & BY_CALLER ? access->caller : NULL,
			.port = grouping & BY_PORT ? access->port : 0,
		};
		size_t number = op_tally_find(&keys, &key);
		struct row *row;

		if (number >= rows.list.count)
			op_push(&rows.list) = (struct row){ key.caller, key.port };
		row = &rows.list.at[number];
		row->widths |= access->bytes;
		*(access->is_write ? &row->writes : &row->reads) +=
			op_tally_row(accesses, i)->count.samples;
	}
	op_tally_free(&keys);
	op_sort(rows.list.at, rows.list.count, sizeof(struct row), compare_rows);
	return rows;
}

/* Returns the access widths as letters, which are the suffixes of inb, inw and inl. */
static const char *widths_of(const struct row *row)
{
	static const char *const letters[] = { "", "b", "w", "bw", "l", "bl", "wl", "bwl" };

	return letters[row->widths];
}

static const char *device_of(const struct port_map *map, unsigned int port)
{
	const struct port_range *range = find_port(map, port);

	return range ? range->device : NULL;
}

static void print_table(const struct port_trace *trace, const struct port_map *map,
			unsigned int grouping)
{
	struct rows rows = group(trace, grouping);

	printf("\n%s%10s %10s  %-7s", grouping & BY_PORT ? "port   " : "", "reads", "writes",
	       "width");
	if (grouping & BY_PORT)
		printf("%-*s", grouping & BY_CALLER ? DEVICE_WIDTH : 0, "device");
	puts(grouping & OF_DRIVERS ? "driver function" : grouping & BY_CALLER ? "caller" : "");
	for (size_t i = 0; i < rows.list.count; i++) {
		const struct row *row = &rows.list.at[i];

		if (grouping & BY_PORT)
			printf("0x%04x ", row->port);
		printf("%10" PRIu64 " %10" PRIu64 "  %-7s", row->reads, row->writes, widths_of(row));
		if (grouping & BY_PORT && grouping & BY_CALLER)
			op_put_padded(stdout, device_of(map, row->port) ?: "-", DEVICE_WIDTH);
		op_put_text(stdout, row->caller ?: device_of(map, row->port) ?: "-");
		putchar('\n');
	}
	free(rows.list.at);
}

static void print_array(struct json *json, const char *key, const struct port_trace *trace,
			const struct port_map *map, unsigned int grouping)
{
	struct rows rows = group(trace, grouping);

	json_open(json, key, '[');
	for (size_t i = 0; i < rows.list.count; i++) {
		const struct row *row = &rows.list.at[i];

		json_open(json, NULL, '{');
		if (grouping & BY_PORT) {
			json_printf(json, "port", "\"0x%04x\"", row->port);
			json_string(json, "device", device_of(map, row->port));
		}
		if (grouping & BY_CALLER)
			json_string(json, grouping & OF_DRIVERS ? "function" : "caller", row->caller);
		json_uint(json, "reads", row->reads);
		json_uint(json, "writes", row->writes);
		json_string(json, "widths", widths_of(row));
		json_close(json, '}');
	}
	json_close(json, ']');
	free(rows.list.at);
}

static struct row total_of(const struct port_trace *trace, unsigned int grouping)
{
	struct rows rows = group(trace, grouping);
	struct row total = rows.list.count ? rows.list.at[0] : (struct row){};

	free(rows.list.at);
	return total;
}

static void print_json(const struct port_trace *trace, const struct port_map *map)
{
	struct row total = total_of(trace, 0);
	struct json json = { stdout, .indented_levels = JSON_ALL_LEVELS };

	json_open(&json, NULL, '{');
	json_uint(&json, "reads", total.reads);
	json_uint(&json, "writes", total.writes);
	json_bool(&json, "hasLoss", trace->has_loss);
	json_uint(&json, "lostEvents", trace->lost);
	json_uint(&json, "malformedLines", trace->malformed_lines);
	print_array(&json, "ports", trace, map, BY_PORT);
	print_array(&json, "callers", trace, map, BY_CALLER);
	print_array(&json, "portsByCaller", trace, map, BY_PORT | BY_CALLER);
	if (trace->by_driver.count) {
		print_array(&json, "drivers", trace, map, BY_CALLER | OF_DRIVERS);
		print_array(&json, "portsByDriver", trace, map, BY_PORT | BY_CALLER | OF_DRIVERS);
	}
	json_close(&json, '}');
}

static void print_text(const struct port_trace *trace, const struct port_map *map)
{
	struct row total = total_of(trace, 0), stacked = total_of(trace, OF_DRIVERS);

	printf("Port accesses: %" PRIu64 " (%" PRIu64 " reads, %" PRIu64 " writes)%s\n",
	       total.reads + total.writes, total.reads, total.writes,
	       trace->has_loss ? ", and the trace reports lost events" : "");
	if (!trace->accesses.count)
		return;
	print_table(trace, map, BY_PORT);
	print_table(trace, map, BY_CALLER);
	print_table(trace, map, BY_PORT | BY_CALLER);
	if (!trace->by_driver.count)
		return;
	printf("\nStacks name the driver function of %" PRIu64 " of the accesses.\n",
	       stacked.reads + stacked.writes);
	print_table(trace, map, BY_CALLER | OF_DRIVERS);
	print_table(trace, map, BY_PORT | BY_CALLER | OF_DRIVERS);
}

static void warn(const struct port_trace *trace)
{
	if (trace->lost)
		op_warn("warning: the trace reports %" PRIu64 " lost events, so the counts may be too low; raise buffer_size_kb",
			trace->lost);
	else if (trace->has_loss)
		op_warn("warning: the trace reports lost events, so the counts may be too low; raise buffer_size_kb");
	if (trace->malformed_lines)
		op_warn("warning: malformed portio lines were skipped: %" PRIu64,
			trace->malformed_lines);
	if (!trace->accesses.count)
		op_warn("warning: the trace holds no portio events");
}

int summarise_ports(int argc, char **argv)
{
	int operand = op_parse_options(&command, argc, argv);
	struct filter filter = take_filter(&argc, argv, operand);
	struct op_recording source = {};
	struct port_map map = {};
	struct port_trace trace;
	const char *path;

	if (op_shared.session_dir || op_shared.inputs.count + (argc - operand) > 1)
		op_die_usage("name one file of trace text, or none for standard input");
	path = op_shared.inputs.count ? op_shared.inputs.at[0] : argv[operand] ?: "-";
	if (map_path && !strcmp(map_path, "-") && !strcmp(path, "-"))
		op_die_usage("the trace and --ioports cannot both be standard input");
	if (map_path)
		map = read_port_map(map_path);
	source.name = strcmp(path, "-") ? path : "standard input";
	filter_begin(&filter, &source);
	trace = read_port_trace(path, &filter, accessors);
	filter_end(&filter);
	if (!trace.accesses.count && (trace.other_lines || trace.malformed_lines))
		op_die("%s holds no portio_read or portio_write events; give the text of tracefs, trace-cmd report or perf script",
		       source.name);

	if (wants_json)
		print_json(&trace, &map);
	else
		print_text(&trace, &map);
	op_close_output(stdout);
	warn(&trace);
	for (size_t i = 0; i < source.notices.count; i++)
		op_warn("%s", source.notices.at[i].text);
	op_recording_free(&source);
	op_tally_free(&trace.accesses);
	op_tally_free(&trace.by_driver);
	free(map.ranges.at);
	return EXIT_SUCCESS;
}
