/* SPDX-License-Identifier: GPL-2.0 */
/* Reads the text of a port I/O trace, and of /proc/ioports. */
#ifndef OPROFILE_HOST_OPTRACE_PORT_TRACE_H
#define OPROFILE_HOST_OPTRACE_PORT_TRACE_H

#include "tools/host/optrace/filter.h"
#include "tools/lib/base/hash.h"
#include "tools/lib/profile/tally.h"

/* A tally compares its keys byte by byte, so this struct must have no padding. */
struct access {
	const char *caller;		/* the function, and its module; from op_keep() */
	uint32_t port;
	uint16_t bytes;			/* 1, 2 or 4 */
	uint16_t is_write;
};

struct port_trace {
	struct filter *filter;
	const char *accessors;		/* patterns; see is_driver_frame() */
	struct op_tally accesses;
	struct op_tally by_driver;	/* those with a stack; `caller` is the driver function */
	uint64_t lost;			/* a lower bound: some reports of loss give no number */
	bool has_loss;
	uint64_t malformed_lines;	/* name a portio event but cannot be parsed */
	uint64_t other_lines;		/* are neither comments nor portio events */
};

/* Reads and sums the trace; "-" is standard input. Exits if it cannot be read. */
struct port_trace read_port_trace(const char *path, struct filter *filter, const char *accessors);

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
