/* SPDX-License-Identifier: GPL-2.0 */
/* Finds the files on this machine that hold an image's code and symbols. */
#ifndef OPROFILE_LIB_SYMBOLS_SEARCH_H
#define OPROFILE_LIB_SYMBOLS_SEARCH_H

#include "tools/lib/symbols/elf_file.h"

/* Beside a recording in oparchive's bundle, whose top folder is then the root. */
#define OP_ARCHIVE_MARK		"archived"
#define OP_ARCHIVE_VMLINUX	"vmlinux"
#define OP_DEBUG_FOLDER		"/usr/lib/debug"

/* Where to look. Any may be NULL. The strings outlive the profile. */
struct op_paths {
	const char *root;		/* a copy of the recorded machine's root */
	const char *image_path;		/* folders, with commas between them */
	const char *kallsyms;
	const char *vmlinux;
	const char *recording_dir;	/* the folder with the recorder's copies */
};

struct op_listed_file {
	uint64_t key;			/* from its name; the list is sorted by it */
	char *path;
};

struct op_search {
	struct op_paths paths;

	OP_VEC(char *) folders;		/* of the image path */
	OP_VEC(struct op_listed_file) files;	/* all that is below them, once needed */
	bool listed;
	struct op_strings strings;
};

/* The first four fields are the question, the others the answer. */
struct op_lookup {
	const char *path;		/* as recorded; NULL to try only the next two */
	const char *first;		/* a file to try before all others, or NULL */
	struct op_build_id build_id;	/* of size 0 if none was recorded */
	const char *arch;		/* as uname gives it, or NULL */

	struct op_elf *binary;		/* has the code */
	struct op_elf *debug;		/* has the symbols or DWARF that the binary lacks */
	char *mismatch;			/* the first file refused, and why; to be freed */
};

void op_search_init(struct op_search *search, const struct op_paths *paths);
void op_search_free(struct op_search *search);
/* Never gives a file of another build or, without a build id, of another machine. */
void op_search_find(struct op_search *search, struct op_lookup *lookup);

#endif /* OPROFILE_LIB_SYMBOLS_SEARCH_H */
