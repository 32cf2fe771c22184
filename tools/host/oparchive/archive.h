/* SPDX-License-Identifier: GPL-2.0 */
/* The files of an archive, gathered before any is written. */
#ifndef OPROFILE_HOST_OPARCHIVE_ARCHIVE_H
#define OPROFILE_HOST_OPARCHIVE_ARCHIVE_H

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
struct archive {
	OP_VEC(struct member) members;
	struct op_hash origins;		/* by name; a folder's is "" */
};

/* False if the name is another file's, or a folder's, or lies below a file. */
bool archive_add(struct archive *archive, struct member member);
void archive_list(const struct archive *archive, FILE *out);
/* Writes the last member first. Returns the number of bytes. */
uint64_t archive_write(const struct archive *archive, const char *path);
void archive_free(struct archive *archive);

#endif /* OPROFILE_HOST_OPARCHIVE_ARCHIVE_H */
