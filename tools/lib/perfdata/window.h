/* SPDX-License-Identifier: GPL-2.0 */
/* A window that slides over a file or a pipe, so memory stays the same. */
#ifndef OPROFILE_LIB_INPUT_H
#define OPROFILE_LIB_INPUT_H

#include "tools/lib/base/util.h"

struct op_input {
	int fd;
	int error;		/* the errno of a failed read, which then looks like the end */
	uint64_t offset;	/* of the next byte */
	uint64_t size;		/* 0 for a pipe */
	uint8_t *buffer;
	size_t capacity, next, end;
};

/* "-" is standard input. Returns -1 with errno on failure. */
int op_input_open(struct op_input *input, const char *path);
void op_input_close(struct op_input *input);

bool op_input_fill(struct op_input *input, size_t size);

/* The next @size bytes, or NULL if there are fewer. They last until the next peek. */
static inline const uint8_t *op_input_peek(struct op_input *input, size_t size)
{
	if (input->end - input->next < size && !op_input_fill(input, size))
		return NULL;
	return input->buffer + input->next;
}

/* Passes bytes that a peek has shown. */
static inline void op_input_advance(struct op_input *input, size_t size)
{
	input->next += size;
	input->offset += size;
}

/* False if the input ends first. */
bool op_input_skip(struct op_input *input, uint64_t size);
/* Reads on, to tell whether only zeros are left. */
bool op_input_only_zeros(struct op_input *input);

/* Copies a pipe to a temporary file, before any advance. -1 with errno on failure. */
int op_input_make_seekable(struct op_input *input);
/* A part of a seekable input, for the caller to free; NULL if it is not all there. */
void *op_input_section(struct op_input *input, uint64_t offset, uint64_t size);

#endif /* OPROFILE_LIB_INPUT_H */
