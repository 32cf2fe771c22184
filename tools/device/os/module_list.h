/* SPDX-License-Identifier: GPL-2.0 */
/* Reads the list of loaded kernel modules, and their build ids, from /proc and /sys. */
#ifndef OPROFILE_DEVICE_MODULE_LIST_H
#define OPROFILE_DEVICE_MODULE_LIST_H

#include <stddef.h>
#include <stdint.h>

#define MODULE_NAME_MAX		64

struct loaded_module {
	uint64_t start, size;	/* of its code; the size can include some data */
	char name[MODULE_NAME_MAX];
};

/* Returns the number of modules, which are sorted by address. The caller frees *@modules. */
size_t list_modules(struct loaded_module **modules);
/* Fills @id, which has OP_BUILD_ID_MAX bytes. Returns the id's size, or 0 if there is none. */
size_t module_build_id(const char *name, uint8_t *id);

#endif /* OPROFILE_DEVICE_MODULE_LIST_H */
