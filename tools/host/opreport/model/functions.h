/* SPDX-License-Identifier: GPL-2.0 */
/* Gives each symbol one struct function, which stays the same across recordings. */
#ifndef OPROFILE_HOST_OPREPORT_MODEL_FUNCTIONS_H
#define OPROFILE_HOST_OPREPORT_MODEL_FUNCTIONS_H

#include "tools/lib/profile/profile.h"

#define INLINED_MARK	" [inlined]"

/* A function's latest samples, which are all of one place and not yet in that place's row. */
struct unsettled {
	struct op_tally *places;	/* or NULL */
	const char *app;
	uint64_t vaddr;
	size_t row;
	struct op_count count;
};

struct function {
	/* Every sample touches these two, so they lie together. */
	struct unsettled unsettled;	/* only while the report is collected */
	bool wanted;			/* -i and -e let it through */

	const char *name, *image_name;	/* as they are shown */
	const char *short_name;		/* the same as name, until shorten_names() */
	size_t index;			/* its position in functions.all */
	bool excluded;			/* -e names it */
	/*
	 * It stands for all inlined copies of a function in one image. Its symbol is then
	 * its own, and starts at the first address that was seen in a copy.
	 */
	bool inlined;
	struct op_source_line definition;	/* only if inlined */

	/*
	 * The rest is NULL in a label, which is a frame that stands for no code: an
	 * application's name, or the mark of a cut stack.
	 */
	struct op_images *images;
	struct op_image *image;
	struct op_symbol *symbol;	/* NULL for the image's code that has no symbol */
	/* The function for that code, which also stands for the whole image. */
	struct function *unnamed;
};

/* The set of all functions. A zeroed one is empty. */
struct functions {
	bool long_filenames;
	/* Join symbols of the same name and image across recordings. */
	bool by_name;
	bool by_build;			/* with by_name: only if the build ids are equal too */
	/* Keep stripped code in one row: its functions cannot be paired across builds. */
	bool names_only;

	OP_VEC(struct function *) all;
	/* A symbol's function is its user_data. by_origin has those of images and of labels. */
	struct op_hash by_origin, by_names;
};

/* The slow path of function_of(), for a symbol that is seen for the first time. */
struct function *add_function(struct functions *functions, struct op_images *images,
			      struct op_image *image, struct op_symbol *symbol);
/* Returns the function that @line names, which was inlined at the address of @frame. */
struct function *inlined_function_of(struct functions *functions, struct op_images *images,
				     const struct op_frame *frame,
				     const struct op_source_line *line);
/* Returns the label with this name. @name is not copied, so it must stay valid. */
struct function *label_of(struct functions *functions, const char *name);
void functions_free(struct functions *functions);

static inline struct function *function_of(struct functions *functions, struct op_images *images,
					   const struct op_frame *frame)
{
	struct op_symbol *symbol = functions->names_only ? frame->symbol :
							   op_frame_function(images, frame);
	struct function *known = symbol ? symbol->user_data :
					  op_hash_get(&functions->by_origin, (uintptr_t)frame->image);

	return known ?: add_function(functions, images, frame->image, symbol);
}

/* Returns the name to show in a stack. Code without a symbol gets "[image]". */
const char *frame_name(const struct function *function);
/* The same, but with the function's short name. */
const char *short_frame_name(const struct function *function);
/* Returns the short name or short frame name, and INLINED_MARK after an inlined function's. */
const char *marked_name(const struct function *function);
const char *marked_frame_name(const struct function *function);
/*
 * Sets the short name of every function, unless --demangle asked for another style.
 * @limit is as for op_shorten_names(). Call it once all functions are known.
 */
void shorten_names(const struct functions *functions, size_t limit);
void restore_whole_names(const struct functions *functions);
/* Returns the source line of @vaddr, or the one that defines the function. Zeroed if unknown. */
struct op_source_line line_of(const struct function *function, uint64_t vaddr);
struct op_source_line definition_of(const struct function *function);
/* Like op_source_inlines(), but with the names demangled as --demangle asks. */
size_t inlines_of(const struct function *function, uint64_t vaddr,
		  struct op_source_line lines[OP_MAX_INLINES]);

#endif /* OPROFILE_HOST_OPREPORT_MODEL_FUNCTIONS_H */
