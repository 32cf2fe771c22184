/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Images: the programs, libraries, kernel and modules that samples fall in.
 * Each is looked for, checked and read when it is first needed.
 */
#ifndef OPROFILE_LIB_IMAGE_H
#define OPROFILE_LIB_IMAGE_H

#include "tools/lib/perfdata/embedded.h"
#include "tools/lib/perfdata/record.h"
#include "tools/lib/symbols/kallsyms.h"
#include "tools/lib/symbols/search.h"
#include "tools/lib/symbols/source_lines.h"
#include "tools/lib/tasks/maps.h"

enum op_image_kind {
	OP_IMAGE_UNKNOWN,	/* stands for every address that no map holds */
	OP_IMAGE_FILE,
	OP_IMAGE_VDSO,
	OP_IMAGE_ANONYMOUS,	/* one for each process; a JIT's map may name it */
	OP_IMAGE_SPECIAL,	/* such as [vectors], which has no file */
	OP_IMAGE_KERNEL,
	OP_IMAGE_MODULE,
};

enum op_image_state {
	OP_IMAGE_UNLOADED,
	OP_IMAGE_VERIFIED,	/* by build id, or its symbols came with the recording */
	OP_IMAGE_UNVERIFIED,	/* found, but no build id was recorded */
	OP_IMAGE_MISSING,
	OP_IMAGE_MISMATCHED,	/* only another build was found, and is not used */
};

/* One for each path and build id. It lasts as long as the profile. */
struct op_image {
	const char *path;		/* as recorded */
	const char *name;		/* short: "libc.so.6", "[ext4]", "[kernel.kallsyms]" */
	enum op_image_kind kind;
	struct op_build_id build_id;	/* as recorded */
	const char *copy;		/* a file to try before all others, or NULL */
	size_t index;			/* in the list of all */
	uint32_t pid;			/* of an anonymous image */
	const char *anchor;		/* of the kernel: a symbol, or "" */
	uint64_t anchor_address;	/* its address when first mapped, or 0 */

	/* Set by op_image_load(). */
	enum op_image_state state;
	struct op_elf *binary;		/* has the code and unwind tables; or NULL */
	struct op_elf *debug;		/* has more symbols or DWARF; or NULL */
	struct op_symtab symtab;
	const struct op_embedded_file *embedded;
	uint64_t anchor_vaddr;		/* the anchor's address among the symbols, or 0 */
	uint64_t kallsyms_start;	/* where kallsyms has this module, or 0 */

	struct op_source *source;	/* see op_image_source() */
	bool source_tried, code_tried;
};

struct op_images {
	struct op_recording *recording;
	struct op_search search;

	OP_VEC(struct op_image *) all;
	struct op_hash by_key;
	struct op_image *unknown;
	struct op_image *kernel;	/* of the latest kernel map; never NULL */

	struct op_hash embedded;
	struct op_kallsyms kallsyms;
	const char *kallsyms_name;	/* NULL until it has been looked for */
};

void op_images_init(struct op_images *images, struct op_recording *recording,
		    const struct op_paths *paths);
void op_images_free(struct op_images *images);
/* The image of an MMAP or MMAP2 record. */
struct op_image *op_images_get(struct op_images *images, const struct op_record *record);
/* Adds the notice that lists the unverified images. */
void op_images_finish(struct op_images *images);

/* Does its work once. What is missing or mismatched becomes a notice. */
void op_image_load(struct op_images *images, struct op_image *image);

/*
 * Turns an address in @map into the loaded image's own, as its symbols and
 * DWARF have it. Where that is not known, gives the file offset and false.
 */
bool op_image_vaddr(const struct op_map *map, uint64_t address, uint64_t *vaddr);

/* The path under which the image's file is looked for. */
const char *op_image_file_path(struct op_images *images, const struct op_image *image);
/* The file with the code, or NULL. Unlike loading, it seeks a module that kallsyms named. */
const struct op_elf *op_image_code(struct op_images *images, struct op_image *image);

/* The image's DWARF, or NULL. */
struct op_source *op_image_source(struct op_images *images, struct op_image *image);

/* The rest is shared by image.c, image_load.c and kernel.c. */

/* Looks for the files, and sets the state. Returns why one was refused, or NULL. */
const char *op_image_read_files(struct op_images *images, struct op_image *image,
				const char *path, const char *first);
/* Adds the symbols that came with the recording; false if there are none. */
bool op_image_read_embedded(struct op_images *images, struct op_image *image);
/* A kallsyms or a JIT's map, for the caller to free. If it exists, NULL comes with a notice. */
char *op_read_symbol_text(struct op_images *images, const char *path);
/* For code that the kernel made while running: an image that is all one symbol. */
struct op_image *op_images_kernel_symbol(struct op_images *images, const char *name);
/* For a module, by its name in brackets. */
struct op_image *op_images_module(struct op_images *images, const char *name);
void op_kernel_load(struct op_images *images, struct op_image *image);
void op_module_load(struct op_images *images, struct op_image *image);
/* Whether we lay @file out as the kernel did the module that kallsyms named. */
bool op_module_matches(struct op_images *images, const struct op_image *image,
		       const struct op_elf *file);
/* The module that kallsyms has at an address which no module's map holds, or NULL. */
struct op_image *op_kernel_find_module(struct op_images *images, const struct op_map *kernel,
				       uint64_t address);

#endif /* OPROFILE_LIB_IMAGE_H */
