/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What a profile keeps for its call stacks: each image as the unwinder's struct op_code,
 * and counts of why stacks were cut.
 */
#ifndef OPROFILE_LIB_PROFILE_UNWINDING_H
#define OPROFILE_LIB_PROFILE_UNWINDING_H

#include <sys/mman.h>

#include "tools/common/unwind/object_code.h"
#include "tools/lib/symbols/image.h"
#include "tools/lib/tasks/maps.h"

struct op_unwind_image {
	const struct op_image *image;
	struct op_code code;		/* its source's context is this structure */
	bool usable;			/* the code is open */
	struct op_hash sites;		/* walked_chain.c's cache, by op_site_key() */
	struct op_hash link_answers;	/* link_caller.c's, by address */
	struct op_hash stub_targets;	/* hidden_caller.c's, by the name of a PLT stub */

	/* Copied stacks that passed through the image, and those that its lack of tables cut. */
	uint64_t stacks, uncovered;
	uint64_t last_stack;		/* the number of the last one, so that each is counted once */
};

/* Zeroed, it is empty. */
struct op_unwinding {
	OP_VEC(struct op_unwind_image *) images;	/* by image index; NULL until needed */
	struct op_hash verdicts;	/* the answers of op_hides_one_caller() */
	uint64_t stacks;		/* unwound or checked so far */
	uint64_t too_large;		/* those cut because the copy ended */
	uint64_t foreign;		/* those of a machine that cannot be unwound */
	uint64_t frameless;		/* those cut at code without frame pointers */
};

/* Whether @map, which may be NULL, holds code. Without a recorded protection, it does. */
static inline bool op_is_code_map(const struct op_map *map)
{
	return map && (!map->prot || map->prot & PROT_EXEC);
}

/* The part of op_unwinding_image() that runs once for each image. */
void op_unwinding_add_image(struct op_unwinding *unwinding, const struct op_image *image);

/* NULL if the loaded @image has no file, or is for a machine that cannot be unwound. */
static inline struct op_unwind_image *op_unwinding_image(struct op_unwinding *unwinding,
							 const struct op_image *image)
{
	struct op_unwind_image *known;

	if (!image->binary)
		return NULL;
	if (image->index >= unwinding->images.count || !unwinding->images.at[image->index])
		op_unwinding_add_image(unwinding, image);
	known = unwinding->images.at[image->index];
	return known->usable ? known : NULL;
}

/* Adds a notice for each common cause of cut stacks. Both functions accept a NULL @unwinding. */
void op_unwinding_explain_cuts(const struct op_unwinding *unwinding,
			       struct op_recording *recording);
void op_unwinding_free(struct op_unwinding *unwinding);

#endif /* OPROFILE_LIB_PROFILE_UNWINDING_H */
