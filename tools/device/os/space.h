/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Decides how much the recorder's files may grow. Other programs need the last of a file system's
 * space and, if its files are kept in RAM, the last of the memory.
 */
#ifndef OPROFILE_DEVICE_SPACE_H
#define OPROFILE_DEVICE_SPACE_H

#include <stdbool.h>
#include <stdint.h>

/* All in bytes, and of whichever resource runs out first. */
struct space {
	uint64_t available;
	uint64_t reserve;	/* the part that is left to other programs */
	uint64_t room;		/* the part that the file may take */
	uint64_t step;		/* measure again after writing this much: others write too */
	bool is_memory;
};

/* In bytes; UINT64_MAX if unknown. */
uint64_t space_available_memory(void);
/* @fd is a file that already holds @held bytes, or a directory. A pipe or device has no bound. */
struct space space_measure(int fd, uint64_t held);
/* Whether the file may grow by @size. Sets errno if not. */
bool space_allows(int fd, uint64_t held, uint64_t size);
/* The same for a symbol file, which may take only half of the room: samples need the rest. */
bool space_allows_symbols(int fd, uint64_t held, uint64_t size);
/* Prints why the file @name has no room, then @consequence and the cure. Returns -1. */
int fail_for_space(const struct space *space, const char *name, const char *consequence);

#endif /* OPROFILE_DEVICE_SPACE_H */
