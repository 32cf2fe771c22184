// SPDX-License-Identifier: GPL-2.0
#include "tools/lib/perfdata/window.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define WINDOW_SIZE	(256UL << 10)

int op_input_open(struct op_input *input, const char *path)
{
	struct stat status;

	input->fd = strcmp(path, "-") ? open(path, O_RDONLY | O_CLOEXEC) :
					fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
	if (input->fd < 0 || fstat(input->fd, &status))
		return -1;
	if (S_ISREG(status.st_mode) && !lseek(input->fd, 0, SEEK_CUR))
		input->size = status.st_size;
	input->capacity = WINDOW_SIZE;
	input->buffer = op_alloc(input->capacity, 1);
	return 0;
}

void op_input_close(struct op_input *input)
{
	if (input->fd >= 0)
		close(input->fd);
	free(input->buffer);
}

bool op_input_fill(struct op_input *input, size_t size)
{
	input->end -= input->next;
	memmove(input->buffer, input->buffer + input->next, input->end);
	input->next = 0;

	while (input->end < size) {
		ssize_t got;

		/* It grows with what arrives, not with what a record claims. */
		if (input->end == input->capacity) {
			input->capacity *= 2;
			input->buffer = op_resize(input->buffer, input->capacity, 1);
		}
		got = read(input->fd, input->buffer + input->end, input->capacity - input->end);
		if (got < 0 && errno == EINTR)
			continue;
		if (got < 0)
			input->error = errno;
		if (got <= 0)
			return false;
		input->end += got;
	}
	return true;
}

bool op_input_skip(struct op_input *input, uint64_t size)
{
	while (size && op_input_peek(input, 1)) {
		size_t step = op_min(size, input->end - input->next);

		op_input_advance(input, step);
		size -= step;
	}
	return !size;
}

bool op_input_only_zeros(struct op_input *input)
{
	const uint8_t *byte;

	while ((byte = op_input_peek(input, 1)) && !*byte)
		op_input_advance(input, 1);
	return !byte;
}

int op_input_make_seekable(struct op_input *input)
{
	FILE *copy;
	int fd = -1;

	if (input->size)
		return 0;
	copy = tmpfile();
	if (!copy)
		return -1;
	while (op_input_peek(input, 1) && fwrite(input->buffer, input->end, 1, copy)) {
		input->size += input->end;
		input->end = 0;
	}
	if (!input->error && !ferror(copy) && !fflush(copy))
		fd = fcntl(fileno(copy), F_DUPFD_CLOEXEC, 0);
	fclose(copy);
	close(input->fd);
	input->fd = fd;
	return fd < 0 || lseek(fd, 0, SEEK_SET) ? -1 : 0;
}

void *op_input_section(struct op_input *input, uint64_t offset, uint64_t size)
{
	uint8_t *data;
	ssize_t got;

	if (offset > input->size || size > input->size - offset)
		return NULL;
	data = op_alloc(size, 1);
	for (uint64_t done = 0; done < size; done += got) {
		got = pread(input->fd, data + done, size - done, (off_t)(offset + done));
		if (got <= 0) {
			input->error = got ? errno : 0;
			free(data);
			return NULL;
		}
	}
	return data;
}
