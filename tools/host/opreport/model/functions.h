/* SPDX-License-Identifier: GPL-2.0 */
/* Gives each symbol one identity, which holds across recordings. */
#ifndef OPROFILE_HOST_OPREPORT_MODEL_FUNCTIONS_H
#define OPROFILE_HOST_OPREPORT_MODEL_FUNCTIONS_H

#include "tools/lib/profile/profile.h"

struct function {
	const char *name, *image_name;	/* as they are shown */
	size_t index;			/* in the list of all */
	bool wanted;			/* by -i and -e */

	/* All NULL in a label: an application, or the mark of a cut stack. */
	struct op_images *images;
	struct op_image *image;
	struct op_symbol *symbol;	/* NULL for the part of the image that has none */
	struct function *unnamed;	/* that part, which also stands for the whole image */
};

/* Zeroed, it is empty. */
struct functions {
	bool long_filenames;
	bool by_name;			/* join the symbols of different recordings */
	bool by_build;			/* but not those of different builds */

	OP_VEC(struct function *) all;
	struct op_hash by_origin, by_names;
};

struct function *add_function(struct functions *functions, struct op_images *images,
			      const struct op_frame *frame);
/* @name outlives the result. */
struct function *label_of(struct functions *functions, const char *name);
void functions_free(struct functions *functions);

static inline struct function *function_of(struct functions *functions, struct op_images *images,
					   const struct op_frame *frame)
{
	uintptr_t origin = frame->symbol ? (uintptr_t)frame->symbol : (uintptr_t)frame->image;

	return op_hash_get(&functions->by_origin, origin) ?: add_function(functions, images, frame);
}

/* Its name in a stack, where "(no symbols)" would say too little. */
const char *frame_name(const struct function *function);
/* The line of @vaddr, or for 0 that of the function's start. Zeroed where unknown. */
struct op_source_line line_of(const struct function *function, uint64_t vaddr);
/* As op_source_inlines(), with the names as they are shown. */
size_t inlines_of(const struct function *function, uint64_t vaddr,
		  struct op_source_line lines[OP_MAX_INLINES]);

#endif /* OPROFILE_HOST_OPREPORT_MODEL_FUNCTIONS_H */
