// SPDX-License-Identifier: GPL-2.0
/* The guest's end of the link to the host; link.h describes it. */
#include <fcntl.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

#include "selftests/vm/guest/link.h"

#define CONTROL_SIZE	4096
#define RING_SIZE	(4U << 20)
#define POLL_US		2000

/* Heads and tails count bytes, and wrap only at 2^32. */
static struct window {
	atomic_uint input_head, input_tail, input_ended;
	atomic_uint output_head, output_tail;

	_Alignas(CONTROL_SIZE) char input[RING_SIZE];
	char output[RING_SIZE];
} *window;

/* Map the window once: a test may lock the kernel down, and /dev/mem then cannot be opened. */
bool link_open(off_t address)
{
	int fd = open("/dev/mem", O_RDWR);

	if (fd < 0)
		return false;
	window = mmap(NULL, sizeof(*window), PROT_READ | PROT_WRITE, MAP_SHARED, fd, address);
	close(fd);
	return window != MAP_FAILED;
}

/* Writes the whole input to @fd. */
bool link_copy_input(int fd)
{
	for (;;) {
		bool ended = window->input_ended;
		uint32_t tail = window->input_tail;
		uint32_t start = tail % RING_SIZE;
		uint32_t waiting = window->input_head - tail;
		ssize_t written;

		if (!waiting) {
			if (ended)
				return true;
			usleep(POLL_US);
			continue;
		}
		written = write(fd, window->input + start, MIN(waiting, RING_SIZE - start));
		if (written < 0)
			return false;
		window->input_tail = tail + written;
	}
}

static uint32_t put(uint32_t position, const void *data, uint32_t size)
{
	uint32_t start = position % RING_SIZE;
	uint32_t first = MIN(size, RING_SIZE - start);

	memcpy(window->output + start, data, first);
	memcpy(window->output, (const char *)data + first, size - first);
	return position + size;
}

void link_send(enum link_channel channel, const void *data, uint32_t size)
{
	const uint32_t frame[] = { channel, size };
	uint32_t head = window->output_head;

	while (RING_SIZE - (head - window->output_tail) < sizeof(frame) + size)
		usleep(POLL_US);
	head = put(head, frame, sizeof(frame));
	window->output_head = put(head, data, size);
}
