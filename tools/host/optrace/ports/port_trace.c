// SPDX-License-Identifier: GPL-2.0
/* Parses the lines that tracefs, trace-cmd report and perf script print, and /proc/ioports. */
#include "tools/host/optrace/ports/port_trace.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/common/base/string_pool.h"
#include "tools/host/optrace/ports/port_stack.h"
#include "tools/lib/base/file.h"

#define BLANKS		" \t"
#define HEX_DIGITS	"0123456789abcdefABCDEF"
#define MAX_LINE	65536
#define MAX_CPUS	1024

/* In tracefs a stack is an entry of its own, and other CPUs' entries can come before it. */
static struct pending {
	struct access access;
	struct port_stack stack;	/* its site is NULL unless a stack is awaited */
} pending[MAX_CPUS], *stack_owner;

/*
 * Reads one line, with each run of blanks as one space. Returns false at the end. The
 * text is ASCII, so dropping zero bytes and the byte-order mark also reads UTF-16,
 * which PowerShell writes.
 */
static bool read_line(FILE *in, const char *path, char line[MAX_LINE + 1])
{
	size_t length = 0, bytes = 0;
	int c;

	while ((c = getc_unlocked(in)) != EOF && c != '\n' && c != '\r') {
		if (++bytes > MAX_LINE)
			op_die("%s has a line over the limit of %d bytes; give text, not a recording",
			       path, MAX_LINE);
		c = isblank(c) ? ' ' : c;
		if (c && c < 0xfe && !(c == ' ' && length && line[length - 1] == ' '))
			line[length++] = (char)c;
	}
	line[length] = '\0';
	return bytes || c != EOF;
}

static void read_lines(const char *path, void (*take)(void *context, char *line), void *context)
{
	FILE *in = strcmp(path, "-") ? fopen(path, "re") : stdin;
	static char line[MAX_LINE + 1];

	while (in && read_line(in, in == stdin ? "standard input" : path, line))
		take(context, op_next_line(&(char *){ line }));
	if (!in || ferror(in))
		op_die("cannot read %s: %s", path, strerror(errno));
	fclose(in);
}

/* Skips blanks and @prefix, and parses a hexadecimal number. Returns how many digits it had. */
static size_t take_hex(char **text, const char *prefix, uint32_t *value)
{
	size_t digits;

	*text += strspn(*text, BLANKS);
	if (strncasecmp(*text, prefix, strlen(prefix)))
		return 0;
	*text += strlen(prefix);
	digits = strspn(*text, HEX_DIGITS);
	*value = strtoul(*text, NULL, 16);
	*text += digits;
	return digits;
}

/* "name+0x16/0x20 [module]" becomes "name [module]". */
static const char *function_of(char *caller)
{
	char *offset = strcasestr(caller, "+0x");

	if (offset) {
		const char *rest = offset + strcspn(offset, BLANKS);

		memmove(offset, rest, strlen(rest) + 1);
	}
	for (char *digit = caller; !strncasecmp(caller, "0x", 2) && *digit; digit++)
		*digit = (char)tolower((unsigned char)*digit);
	return op_keep(op_format("%s", caller));
}

static bool parse_access(char *text, struct access *access)
{
	uint32_t value;
	size_t digits;

	if (take_hex(&text, "port=0x", &access->port) != 4)
		return false;
	digits = take_hex(&text, "value=0x", &value);
	if ((digits != 2 && digits != 4 && digits != 8) || !isblank((unsigned char)*text))
		return false;
	access->bytes = digits / 2;
	access->caller = function_of(text + strspn(text, BLANKS));
	return true;
}

/*
 * Whether --time and comm: take the event whose line starts with @prefix. That reads
 * "NAME-PID [CPU] FLAGS SECONDS: " in tracefs, and "NAME PID [CPU] SECONDS: " in perf script.
 */
static bool passes(struct filter *filter, char *prefix)
{
	char *time = prefix + strlen(prefix), *end = strrchr(prefix, '[');

	while (time > prefix && strncmp(time, ": ", 2) != 0)
		time--;
	while (time > prefix && strchr("0123456789.", time[-1]))
		time--;
	if (!end)
		end = time;
	while (end > prefix && end[-1] == ' ')
		end--;
	while (end > prefix && strchr("0123456789/", end[-1]))
		end--;
	prefix += strspn(prefix, " ");
	return filter_takes(filter, (uint64_t)llround(strtod(time, NULL) * OP_NS_PER_SECOND),
			    op_keep(op_copy(prefix, end > prefix ? end - prefix - 1 : 0)), 1);
}

static struct pending *pending_of(const char *prefix)
{
	const char *cpu = strrchr(prefix, '[');

	return &pending[cpu ? strtoul(cpu + 1, NULL, 10) % MAX_CPUS : 0];
}

/* Returns false if the line is no part of a stack. */
static bool take_stack_line(struct port_trace *trace, char *line)
{
	char *heading = strstr(line, "<stack trace"), *function = heading ? NULL : parse_frame(line);

	if (!function) {
		stack_owner = heading ? pending_of(line) : NULL;
		return heading;
	}
	if (stack_owner && stack_owner->stack.site &&
	    is_driver_frame(&stack_owner->stack, function, trace->accessors)) {
		stack_owner->access.caller = function_of(function);
		op_tally_add(&trace->by_driver, &stack_owner->access, (struct op_count){ 1 });
		stack_owner->stack.site = NULL;
	}
	return true;
}

/*
 * Returns false if the line names no portio event. The task's name comes first and
 * could itself contain "portio_read:", so every match in the line is tried.
 */
static bool take_access(struct port_trace *trace, char *line)
{
	bool is_named = false;

	for (char *name = line; (name = strstr(name, "portio_")); name++) {
		struct access access = { .is_write = op_starts_with(name, "portio_write:") };

		if (!access.is_write && !op_starts_with(name, "portio_read:"))
			continue;
		is_named = true;
		if (parse_access(strchr(name, ':') + 1, &access)) {
			*name = '\0';
			stack_owner = pending_of(line);
			*stack_owner = (struct pending){ access };
			if (filter_narrows(trace->filter) && !passes(trace->filter, line))
				return true;
			op_tally_add(&trace->accesses, &access, (struct op_count){ 1 });
			stack_owner->stack.site = access.caller;
			return true;
		}
	}
	trace->malformed_lines += is_named;
	return is_named;
}

static uint64_t number_after(const char *line, const char *word)
{
	return strtoull(strstr(line, word) + strlen(word), NULL, 10);
}

static bool take_loss(struct port_trace *trace, const char *line)
{
	static const char header[] = "# entries-in-buffer/entries-written:";
	uint64_t lost = 0;

	if (op_starts_with(line, header) && strchr(line + strlen(header), '/')) {
		uint64_t kept = number_after(line, header);
		uint64_t written = number_after(line + strlen(header), "/");

		if (written <= kept)
			return false;
		lost = written - kept;
	} else if (op_starts_with(line, "CPU:") && strstr(line, "[LOST ")) {
		lost = number_after(line, "[LOST ");			/* trace_pipe */
	} else if (strstr(line, "EVENTS DROPPED]") && strchr(line, '[')) {
		lost = number_after(line, "[");				/* trace-cmd */
	} else if (strstr(line, "PERF_RECORD_LOST lost ")) {
		lost = number_after(line, "PERF_RECORD_LOST lost ");
	} else if (!(op_starts_with(line, "##### CPU") && strstr(line, "buffer started")) &&
		   !(op_starts_with(line, "Processed ") && strstr(line, " lost "))) {
		/* Those last two lines, from tracefs and perf, report a loss but give no count. */
		return false;
	}
	trace->has_loss = true;
	trace->lost = op_add_capped(trace->lost, lost);
	return true;
}

static void take_trace_line(void *context, char *line)
{
	struct port_trace *trace = context;

	if (!take_access(trace, line) && !take_stack_line(trace, line) && !take_loss(trace, line))
		trace->other_lines += line[0] && line[0] != '#';
}

struct port_trace read_port_trace(const char *path, struct filter *filter, const char *accessors)
{
	struct port_trace trace = {
		filter, accessors, .accesses = OP_TALLY(struct access), .by_driver = OP_TALLY(struct access),
	};

	read_lines(path, take_trace_line, &trace);
	return trace;
}

/* Parses a line of /proc/ioports, such as "02f8-02ff : serial". */
static void take_range(void *context, char *line)
{
	struct port_map *map = context;
	struct port_range range;
	char *rest = line;

	if (!line[0])
		return;
	if (!take_hex(&rest, "", &range.first) || !take_hex(&rest, "-", &range.last) ||
	    rest[strspn(rest, BLANKS)] != ':')
		op_die("--ioports takes a copy of /proc/ioports, which has no line like '%.60s'",
		       line);
	rest = strchr(rest, ':') + 1;
	range.device = op_keep(op_format("%s", rest + strspn(rest, BLANKS)));
	if (range.last)
		op_push(&map->ranges) = range;
}

struct port_map read_port_map(const char *path)
{
	struct port_map map = {};

	read_lines(path, take_range, &map);
	if (!map.ranges.count)
		op_warn("warning: %s gives no addresses; copy /proc/ioports as root", path);
	return map;
}

const struct port_range *find_port(const struct port_map *map, unsigned int port)
{
	/* /proc/ioports lists a nested range after its parent, so search from the end. */
	for (size_t i = map->ranges.count; i--;) {
		if (port >= map->ranges.at[i].first && port <= map->ranges.at[i].last)
			return &map->ranges.at[i];
	}
	return NULL;
}
