// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "selftests/fuzz/fuzz.h"

#define PART_MARK	"\n--8<--\n"
#define WINDOW		8

struct bytes next_part(struct bytes *input)
{
	const uint8_t *mark = memmem(input->data, input->size, PART_MARK, strlen(PART_MARK));
	struct bytes part = { input->data, mark ? (size_t)(mark - input->data) : input->size };
	size_t taken = part.size + (mark ? strlen(PART_MARK) : 0);

	input->data += taken;
	input->size -= taken;
	return part;
}

/* Without O_TRUNC, which makes some file systems write the file to disk when it is closed. */
void write_bytes(const char *path, struct bytes content)
{
	int fd = open(path, O_WRONLY | O_CREAT, 0600);

	if (fd < 0 || write(fd, content.data, content.size) != (ssize_t)content.size ||
	    ftruncate(fd, (off_t)content.size) || close(fd))
		abort();
}

/*
 * Most of libFuzzer's mutations insert or delete bytes, which would shift and so spoil all
 * the code after them. So nearly always mutate a small window in place.
 */
size_t mutate_in_place(uint8_t *data, size_t size, size_t max_size, unsigned int seed)
{
	if (size <= WINDOW || !(seed % 16))
		return LLVMFuzzerMutate(data, size, max_size);
	LLVMFuzzerMutate(data + seed / 16 % (size - WINDOW), WINDOW, WINDOW);
	return size;
}

char *untidy(const char *text, const char *separators)
{
	char *copy = malloc(4 * strlen(text) + 16);
	char *end = stpcpy(copy, "\xef\xbb\xbf ");

	for (; *text; text++) {
		if (*text == '\n') {
			end = stpcpy(end, " \r\n\n");
		} else if (strchr(separators, *text)) {
			*end++ = '\t';
			*end++ = *text;
			*end++ = ' ';
		} else {
			*end++ = *text;
		}
	}
	stpcpy(end, "\r\n");
	return copy;
}
