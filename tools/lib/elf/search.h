/* SPDX-License-Identifier: GPL-2.0 */
/* Finds the files on this machine that hold an image's code and symbols. */
#ifndef OPROFILE_LIB_ELF_SEARCH_H
#define OPROFILE_LIB_ELF_SEARCH_H

#include "tools/lib/elf/elf_file.h"
#include "tools/lib/elf/file_list.h"

/*
 * Files that oparchive puts beside a recording. Where the mark exists, the archive's
 * top directory is the default root.
 */
#define OP_ARCHIVE_MARK		"archived"
#define OP_ARCHIVE_VMLINUX	"vmlinux"
#define OP_DEBUG_FOLDER		"/usr/lib/debug"

/* Where to search. Any field may be NULL. The strings must outlive the profile. */
struct op_paths {
	const char *root;		/* a copy of the recorded machine's root */
	const char *image_path;		/* directories, separated by commas */
	const char *kallsyms;
	const char *vmlinux;
	const char *recording_dir;	/* has the recorder's kallsyms, vdso and JIT maps */
};

struct op_search {
	struct op_paths paths;

	OP_VEC(char *) folders;		/* of the image path */
	/* The files below the image path, the root and its lib/modules, listed on demand. */
	struct op_file_list in_image_path, in_root, modules;
	bool is_archive;
	struct op_strings strings;
};

/* One search. The caller fills the first group of fields, and op_search_find() the second. */
struct op_lookup {
	const char *path;		/* as recorded; if NULL, only `first` and the build id */
	const char *first;		/* a file to try before all others, or NULL */
	struct op_build_id build_id;	/* of size 0 if none was recorded */
	const char *arch;		/* as uname gives it, or NULL */
	const char *os_release;		/* likewise; it names the directory of the modules */
	/* For a deleted file, the path that it had; for a memfd, its name. Otherwise NULL. */
	const char *former_path;
	bool is_memfd;
	/* If set, the search is for one file that this accepts, which becomes `binary`. */
	bool (*accept)(const struct op_elf *file, void *context);
	void *context;

	struct op_elf *binary;		/* has the code */
	struct op_elf *debug;		/* has the symbols or DWARF that the binary lacks */
	char *mismatch;			/* why a file that would have helped was refused; to be freed */
	bool refused_symbols;		/* private: that file is not stripped */
	bool unoffered;			/* private: the user did not name the place being tried */
};

void op_search_init(struct op_search *search, const struct op_paths *paths);
void op_search_free(struct op_search *search);
/*
 * Finds the image's binary and debug file. It refuses a file with another build id or,
 * if no id was recorded, one that was built for another architecture.
 */
void op_search_find(struct op_search *search, struct op_lookup *lookup);

#endif /* OPROFILE_LIB_ELF_SEARCH_H */
