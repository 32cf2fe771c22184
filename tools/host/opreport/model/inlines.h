/* SPDX-License-Identifier: GPL-2.0 */
/* Expands a frame into the functions that were inlined at its address. */
#ifndef OPROFILE_HOST_OPREPORT_MODEL_INLINES_H
#define OPROFILE_HOST_OPREPORT_MODEL_INLINES_H

#include "tools/host/opreport/model/functions.h"
#include "tools/lib/profile/tally.h"

/* The answers so far, kept because searching DWARF is slow. Start with NO_INLINES. */
struct inlines {
	struct op_tally by_address;	/* each stamp is a position in lists, plus one */

	OP_VEC(struct function *) lists;
};

#define NO_INLINES	((struct inlines){ OP_TALLY(uint64_t[2]) })

/*
 * Returns the functions at the frame's address: the innermost first, the frame's own
 * function last, and then NULL. The list is valid until the next call.
 */
struct function *const *inlines_at(struct inlines *inlines, struct functions *functions,
				   struct op_images *images, const struct op_frame *frame);
void inlines_free(struct inlines *inlines);

#endif /* OPROFILE_HOST_OPREPORT_MODEL_INLINES_H */
