/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The link between a guest and the host: two rings in a window of guest RAM
 * that the kernel does not use. The host maps the same RAM. It needs no device
 * and no driver, so it works on every board and causes no port I/O.
 *
 * The input is one stream of bytes. The output is frames: a channel and a size
 * of 32 bits each, then the data. ../link.py is the other end.
 */
#ifndef SELFTESTS_VM_GUEST_LINK_H
#define SELFTESTS_VM_GUEST_LINK_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum link_channel {
	LINK_STDOUT,
	LINK_STDERR,
	LINK_ARCHIVE,
	LINK_STATUS,
};

bool link_open(off_t address);
bool link_copy_input(int fd);
void link_send(enum link_channel channel, const void *data, uint32_t size);

#endif
