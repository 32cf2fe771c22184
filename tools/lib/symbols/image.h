/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Images: the programs, libraries, kernel and modules that samples fall in. An image
 * starts as a path and a build id; image_load.h finds and reads its files.
 */
#ifndef OPROFILE_LIB_SYMBOLS_IMAGE_H
#define OPROFILE_LIB_SYMBOLS_IMAGE_H

#include "tools/lib/elf/search.h"
#include "tools/lib/lines/source_lines.h"
#include "tools/lib/perfdata/record.h"
#include "tools/lib/symbols/embedded_symbols.h"
#include "tools/lib/symbols/jit_symbols.h"
#include "tools/lib/symbols/kallsyms.h"

#define OP_MEMFD_PREFIX	"/memfd:"

enum op_image_kind {
	OP_IMAGE_UNKNOWN,	/* stands for every address that no map holds */
	OP_IMAGE_FILE,
	OP_IMAGE_VDSO,
	OP_IMAGE_ANONYMOUS,	/* one for each process; jit_symbols.h names its code */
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

/* There is one image for each path and build id. It lives as long as the profile. */
struct op_image {
	const char *path;		/* as recorded */
	const char *name;		/* short: "libc.so.6", "[ext4]", "[kernel.kallsyms]" */
	enum op_image_kind kind;
	struct op_build_id build_id;	/* as recorded */
	const char *copy;		/* a file to try before all others, or NULL */
	size_t index;			/* in op_images.all */
	uint32_t pid;			/* of an anonymous image */
	const char *anchor;		/* the symbol that locates the kernel, or "" */
	uint64_t anchor_address;	/* the anchor's recorded run-time address, or 0 */
	struct op_range text;		/* where a module was last mapped */
	bool is_generated;		/* a "module" that the kernel made, such as a BPF program */
	bool has_partial_name;		/* of generated code: kallsyms may have more of it */

	/* Set by op_image_load(). */
	enum op_image_state state;
	struct op_elf *binary;		/* has the code and unwind tables; or NULL */
	struct op_elf *debug;		/* has more symbols or DWARF; or NULL */
	struct op_symtab symtab;
	const struct op_embedded_file *embedded;
	uint64_t anchor_vaddr;		/* the anchor's address in the symbol table, or 0 */
	uint64_t kallsyms_start;	/* a module's start according to kallsyms, or 0 */
	const char *refusal;		/* why an unstripped copy is not used, or NULL */

	struct op_source *source;	/* see op_image_source() */
	struct op_symtab nameless;	/* see op_image_nameless_function() */
	bool source_tried, code_tried, nameless_tried;
	bool shown;			/* see op_images.filtered */
};

struct op_images {
	struct op_recording *recording;
	struct op_search search;

	OP_VEC(struct op_image *) all;
	struct op_hash by_key;
	struct op_image *unknown;
	struct op_image *kernel;	/* of the latest kernel map; never NULL */

	/*
	 * The caller sets this if it skips some samples, and then sets `shown` in the images
	 * of the others. A notice about any other image changed nothing, and is withdrawn.
	 */
	bool filtered;
	struct op_hash subjects;	/* by the text of a notice, the image that it is about */

	struct op_hash embedded;
	struct op_kallsyms kallsyms;
	const char *kallsyms_name;	/* NULL until kallsyms has been searched for */
	uint64_t kernel_map_time;
	bool all_modules_are_mapped;	/* even those that were loaded before the run */
	struct op_jits jits;
};

void op_images_init(struct op_images *images, struct op_recording *recording,
		    const struct op_paths *paths);
void op_images_free(struct op_images *images);
/* The image of an MMAP or MMAP2 record. It is added to the list if it is new. */
struct op_image *op_images_get(struct op_images *images, const struct op_record *record);
/* The image of a kernel module, by its name in brackets. */
struct op_image *op_images_module(struct op_images *images, const char *name);
/* The image of code that the kernel generated at run time: one symbol covers all of it. */
struct op_image *op_images_kernel_symbol(struct op_images *images,
					 const struct op_kernel_symbol *symbol);

#endif /* OPROFILE_LIB_SYMBOLS_IMAGE_H */
