/* SPDX-License-Identifier: GPL-2.0 */
/* Finds the driver function behind a port access, in the lines of the stack that follows it. */
#ifndef OPROFILE_HOST_OPTRACE_PORT_STACK_H
#define OPROFILE_HOST_OPTRACE_PORT_STACK_H

#include <stdbool.h>

/* Set `site`, and zero the rest, for each access. */
struct port_stack {
	const char *site;	/* the function that has the port instruction, as in struct access */
	bool has_met_site;	/* the frames before it are the tracer's */
};

/* Returns the function if @line is a frame of tracefs, trace-cmd or perf script. Edits @line. */
char *parse_frame(char *line);
/*
 * Takes the next frame, and returns whether it is the driver function: the first from the site on
 * that is no accessor. @accessors has further patterns, separated by commas, or is NULL.
 */
bool is_driver_frame(struct port_stack *stack, const char *function, const char *accessors);

#endif /* OPROFILE_HOST_OPTRACE_PORT_STACK_H */
