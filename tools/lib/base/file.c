// SPDX-License-Identifier: GPL-2.0
/* Reads whole files within a size limit, and converts text files to UTF-8 lines. */
#include "tools/lib/base/file.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define BYTE_ORDER_MARK	"\xef\xbb\xbf"

int op_open_regular(const char *path)
{
	struct stat status;

	/* Check the type before opening: merely opening a device can have side effects. */
	if (stat(path, &status))
		return -1;
	if (!S_ISREG(status.st_mode)) {
		errno = S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
		return -1;
	}
	return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

const char *op_file_error(int number)
{
	return number == EINVAL ? "not a regular file" : strerror(number);
}

bool op_is_same_file(const char *a, const char *b)
{
	struct stat x, y;

	return !stat(a, &x) && !stat(b, &y) && x.st_dev == y.st_dev && x.st_ino == y.st_ino;
}

/*
 * Reads to the end of the file, since files in /proc and /sys do not report their
 * size. Returns 0 or an errno.
 */
static int read_all(int fd, uint64_t limit, struct op_contents *file)
{
	size_t capacity = 0;
	struct stat status;

	if (!fstat(fd, &status) && (uint64_t)status.st_size > limit)
		return EFBIG;
	while (file->size <= limit) {
		ssize_t got;

		if (file->size == capacity) {
			capacity = op_min(capacity * 2 + 4096, limit + 1);
			file->data = op_resize(file->data, capacity + 1, 1);
		}
		got = read(fd, file->data + file->size, capacity - file->size);
		if (got <= 0) {
			file->data[file->size] = '\0';
			return got ? errno : 0;
		}
		file->size += got;
	}
	return EFBIG;
}

struct op_contents op_read_file(const char *path, unsigned int max_mib)
{
	struct op_contents file = {};
	int fd = op_open_regular(path);
	int error = fd < 0 ? errno : read_all(fd, (uint64_t)max_mib << 20, &file);

	if (fd >= 0)
		close(fd);
	if (!error)
		return file;
	free(file.data);
	file = (struct op_contents){ .missing = error == ENOENT || error == ENOTDIR };
	if (error == EFBIG)
		snprintf(file.problem, sizeof(file.problem), "it is over the limit of %u MiB", max_mib);
	else
		snprintf(file.problem, sizeof(file.problem), "%s", op_file_error(error));
	return file;
}

/*
 * Returns the file's UTF-16 encoding, or NULL if it has none. Every text that we read
 * starts with an ASCII character, so without a byte-order mark the position of the
 * zero byte gives the byte order.
 */
static const char *wide_encoding(const struct op_contents *file)
{
	if (file->size < 2)
		return NULL;
	if (op_starts_with(file->data, "\xfe\xff") || !file->data[0])
		return "UTF-16BE";
	return op_starts_with(file->data, "\xff\xfe") || !file->data[1] ? "UTF-16LE" : NULL;
}

/* Frees @wide. */
static struct op_contents to_utf8(struct op_contents wide, const char *encoding)
{
	iconv_t converter = iconv_open("UTF-8", encoding);
	bool opened = (intptr_t)converter != -1;
	size_t room = wide.size / 2 * 3;
	struct op_contents text = { op_alloc(room + 1, 1) };
	char *from = wide.data, *to = text.data;

	if (opened && iconv(converter, &from, &wide.size, &to, &room) != SIZE_MAX) {
		text.size = to - text.data;
	} else {
		free(text.data);
		text = (struct op_contents){ .problem = "it is not text; save it as UTF-8" };
	}
	if (opened)
		iconv_close(converter);
	free(wide.data);
	return text;
}

struct op_contents op_read_text(const char *path, unsigned int max_mib)
{
	struct op_contents file = op_read_file(path, max_mib);
	const char *encoding = wide_encoding(&file);

	if (encoding)
		file = to_utf8(file, encoding);
	if (file.data && op_starts_with(file.data, BYTE_ORDER_MARK)) {
		file.size -= strlen(BYTE_ORDER_MARK);
		memmove(file.data, file.data + strlen(BYTE_ORDER_MARK), file.size + 1);
	}
	return file;
}

char *op_next_line(char **text)
{
	char *line = strsep(text, "\r\n"), *end;

	if (!line)
		return NULL;
	if (op_starts_with(line, BYTE_ORDER_MARK))
		line += strlen(BYTE_ORDER_MARK);
	while (isspace((unsigned char)*line))
		line++;
	end = line + strlen(line);
	while (end > line && isspace((unsigned char)end[-1]))
		*--end = '\0';
	return line;
}
