/* SPDX-License-Identifier: GPL-2.0 */
/* The files of an archive, gathered before any is written. */
#ifndef OPROFILE_HOST_OPARCHIVE_ARCHIVE_H
#define OPROFILE_HOST_OPARCHIVE_ARCHIVE_H

#include <stdio.h>

#include "tools/lib/elf/elf_file.h"

struct member {
	const char *name;		/* its path in the archive */
	const char *origin;		/* its path on this machine, or NULL */
	/* The contents come from one of these two or, if both are NULL, from the origin. */
	const struct op_elf *elf;
	const char *text;
};

/* A zeroed archive is empty. */
struct archive {
	OP_VEC(struct member) members;
	struct op_hash origins;		/* maps a name to its origin; "" for a directory */
};

/*
 * Returns false if the name is taken by another file or by a directory, or if one of
 * its parents is a file. Adding the same file again succeeds.
 */
bool archive_add(struct archive *archive, struct member member);
void archive_list(const struct archive *archive, FILE *out);
/* Writes the members, in the reverse of the order of adding. Returns the bytes written. */
uint64_t archive_write(const struct archive *archive, const char *path);
void archive_free(struct archive *archive);

#endif /* OPROFILE_HOST_OPARCHIVE_ARCHIVE_H */
