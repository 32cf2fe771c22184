/* SPDX-License-Identifier: GPL-2.0 */
/* The files of an archive, gathered before any is written. */
#ifndef OPROFILE_OPARCHIVE_BUNDLE_H
#define OPROFILE_OPARCHIVE_BUNDLE_H

#include <stdio.h>

#include "tools/lib/symbols/elf_file.h"

struct member {
	const char *name;		/* in the archive */
	const char *origin;		/* on this machine, or NULL */
	/* The contents: one of these two, or else those of the origin. */
	const struct op_elf *elf;
	const char *text;
};

/* Zeroed, it is empty. */
struct bundle {
	OP_VEC(struct member) members;
	struct op_hash origins;		/* by name; a folder's is "" */
};

/* False if the name is another file's, or a folder's, or lies below a file. */
bool bundle_add(struct bundle *bundle, struct member member);
void bundle_list(const struct bundle *bundle, FILE *out);
/* Writes the last member first. Returns the number of bytes. */
uint64_t bundle_write(const struct bundle *bundle, const char *path);
void bundle_free(struct bundle *bundle);

#endif /* OPROFILE_OPARCHIVE_BUNDLE_H */
