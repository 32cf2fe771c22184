/* SPDX-License-Identifier: GPL-2.0 */
/* Reads a file or a pipe through a sliding window, so memory does not grow with its size. */
#ifndef OPROFILE_LIB_PERFDATA_WINDOW_H
#define OPROFILE_LIB_PERFDATA_WINDOW_H

#include "tools/lib/base/util.h"

struct op_window {
	int fd;
	int error;		/* errno of a failed read, which otherwise looks like EOF */
	uint64_t offset;	/* of the next byte */
	uint64_t size;		/* 0 for a pipe */
	uint8_t *buffer;
	size_t capacity, next, end;
};

/* "-" is standard input. Returns -1 with errno on failure. */
int op_window_open(struct op_window *window, const char *path);
void op_window_close(struct op_window *window);

/* The slow path of op_window_peek(). */
bool op_window_fill(struct op_window *window, size_t size);

/* The next @size bytes, or NULL if fewer are left. They are valid until the next peek. */
static inline const uint8_t *op_window_peek(struct op_window *window, size_t size)
{
	if (window->end - window->next < size && !op_window_fill(window, size))
		return NULL;
	return window->buffer + window->next;
}

/* Consumes @size bytes, which a peek must have returned. */
static inline void op_window_advance(struct op_window *window, size_t size)
{
	window->next += size;
	window->offset += size;
}

/* Consumes @size bytes; false if the file ends first. */
bool op_window_skip(struct op_window *window, uint64_t size);
/* Consumes zero bytes, and returns whether they reach to the end of the file. */
bool op_window_only_zeros(struct op_window *window);

/*
 * If the window is on a pipe, copies the pipe to a temporary file and reads from that.
 * Call it before consuming anything. Returns -1 with errno on failure.
 */
int op_window_make_seekable(struct op_window *window);
/* Reads part of a seekable file, and does not move the window; false if it is not all there. */
bool op_window_read_at(struct op_window *window, uint64_t offset, uint8_t *data, uint64_t size);
/* A copy of part of a seekable file, for the caller to free; NULL if it is not all there. */
void *op_window_section(struct op_window *window, uint64_t offset, uint64_t size);

#endif /* OPROFILE_LIB_PERFDATA_WINDOW_H */
