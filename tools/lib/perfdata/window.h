/* SPDX-License-Identifier: GPL-2.0 */
/* A window that slides over a file or a pipe, so memory stays the same. */
#ifndef OPROFILE_LIB_PERFDATA_WINDOW_H
#define OPROFILE_LIB_PERFDATA_WINDOW_H

#include "tools/lib/base/util.h"

struct op_window {
	int fd;
	int error;		/* the errno of a failed read, which then looks like the end */
	uint64_t offset;	/* of the next byte */
	uint64_t size;		/* 0 for a pipe */
	uint8_t *buffer;
	size_t capacity, next, end;
};

/* "-" is standard input. Returns -1 with errno on failure. */
int op_window_open(struct op_window *window, const char *path);
void op_window_close(struct op_window *window);

bool op_window_fill(struct op_window *window, size_t size);

/* The next @size bytes, or NULL if there are fewer. They last until the next peek. */
static inline const uint8_t *op_window_peek(struct op_window *window, size_t size)
{
	if (window->end - window->next < size && !op_window_fill(window, size))
		return NULL;
	return window->buffer + window->next;
}

/* Passes bytes that a peek has shown. */
static inline void op_window_advance(struct op_window *window, size_t size)
{
	window->next += size;
	window->offset += size;
}

/* False if the input ends first. */
bool op_window_skip(struct op_window *window, uint64_t size);
/* Reads on, to tell whether only zeros are left. */
bool op_window_only_zeros(struct op_window *window);

/* Copies a pipe to a temporary file, before any advance. -1 with errno on failure. */
int op_window_make_seekable(struct op_window *window);
/* A part of a seekable input, for the caller to free; NULL if it is not all there. */
void *op_window_section(struct op_window *window, uint64_t offset, uint64_t size);

#endif /* OPROFILE_LIB_PERFDATA_WINDOW_H */
