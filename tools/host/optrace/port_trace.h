/* SPDX-License-Identifier: GPL-2.0 */
/* The text of a port I/O trace and of /proc/ioports, read and summed. */
#ifndef OPROFILE_HOST_OPTRACE_PORT_TRACE_H
#define OPROFILE_HOST_OPTRACE_PORT_TRACE_H

#include "tools/lib/base/hash.h"
#include "tools/lib/profile/tally.h"

/* The key of a tally, so it has no padding. */
struct access {
	const char *caller;		/* the function, and its module; from op_keep() */
	uint32_t port;
	uint16_t bytes;			/* 1, 2 or 4 */
	uint16_t is_write;
};

struct port_trace {
	struct op_tally accesses;
	uint64_t lost;			/* at least so many */
	bool has_loss;
	uint64_t malformed_lines;	/* that name one of the events */
	uint64_t other_lines;		/* neither comments nor those events */
};

/* "-" is standard input. Ends the command if it cannot be read. */
struct port_trace read_port_trace(const char *path);

struct port_range {
	unsigned int first, last;
	const char *device;
};

struct port_map {
	OP_VEC(struct port_range) ranges;
};

struct port_map read_port_map(const char *path);
/* The innermost range that holds @port, or NULL. */
const struct port_range *find_port(const struct port_map *map, unsigned int port);

#endif /* OPROFILE_HOST_OPTRACE_PORT_TRACE_H */
