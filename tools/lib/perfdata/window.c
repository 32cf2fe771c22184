// SPDX-License-Identifier: GPL-2.0
/* Refills the window, and gives random access to the sections of a file. */
#include "tools/lib/perfdata/window.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define WINDOW_SIZE	(64UL << 10)

int op_window_open(struct op_window *window, const char *path)
{
	struct stat status;

	window->fd = strcmp(path, "-") ? open(path, O_RDONLY | O_CLOEXEC) :
					fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
	if (window->fd < 0 || fstat(window->fd, &status))
		return -1;
	if (S_ISREG(status.st_mode) && !lseek(window->fd, 0, SEEK_CUR))
		window->size = status.st_size;
	window->capacity = WINDOW_SIZE;
	window->buffer = op_alloc(window->capacity, 1);
	return 0;
}

void op_window_close(struct op_window *window)
{
	if (window->fd >= 0)
		close(window->fd);
	free(window->buffer);
}

bool op_window_fill(struct op_window *window, size_t size)
{
	window->end -= window->next;
	memmove(window->buffer, window->buffer + window->next, window->end);
	window->next = 0;

	while (window->end < size) {
		ssize_t got;

		/*
		 * Grow only as data arrive, so that a corrupt size in a record cannot
		 * make us allocate a huge buffer.
		 */
		if (window->end == window->capacity) {
			window->capacity *= 2;
			window->buffer = op_resize(window->buffer, window->capacity, 1);
		}
		got = read(window->fd, window->buffer + window->end,
			   window->capacity - window->end);
		if (got < 0 && errno == EINTR)
			continue;
		if (got < 0)
			window->error = errno;
		if (got <= 0)
			return false;
		window->end += got;
	}
	return true;
}

bool op_window_skip(struct op_window *window, uint64_t size)
{
	while (size && op_window_peek(window, 1)) {
		size_t step = op_min(size, window->end - window->next);

		op_window_advance(window, step);
		size -= step;
	}
	return !size;
}

bool op_window_only_zeros(struct op_window *window)
{
	const uint8_t *byte;

	while ((byte = op_window_peek(window, 1)) && !*byte)
		op_window_advance(window, 1);
	return !byte;
}

int op_window_make_seekable(struct op_window *window)
{
	FILE *copy;
	int fd = -1;

	if (window->size)
		return 0;
	copy = tmpfile();
	if (!copy)
		return -1;
	while (op_window_peek(window, 1) && fwrite(window->buffer, window->end, 1, copy)) {
		window->size += window->end;
		window->end = 0;
	}
	if (!window->error && !ferror(copy) && !fflush(copy))
		fd = fcntl(fileno(copy), F_DUPFD_CLOEXEC, 0);
	fclose(copy);
	close(window->fd);
	window->fd = fd;
	return fd < 0 || lseek(fd, 0, SEEK_SET) ? -1 : 0;
}

bool op_window_read_at(struct op_window *window, uint64_t offset, uint8_t *data, uint64_t size)
{
	ssize_t got;

	for (uint64_t done = 0; done < size; done += got) {
		got = pread(window->fd, data + done, size - done, (off_t)(offset + done));
		if (got <= 0) {
			window->error = got ? errno : 0;
			return false;
		}
	}
	return true;
}

void *op_window_section(struct op_window *window, uint64_t offset, uint64_t size)
{
	uint8_t *data;

	if (offset > window->size || size > window->size - offset)
		return NULL;
	data = op_alloc(size, 1);
	if (op_window_read_at(window, offset, data, size))
		return data;
	free(data);
	return NULL;
}
