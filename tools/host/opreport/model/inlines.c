// SPDX-License-Identifier: GPL-2.0
/* Looks up the inlined functions at each address once, and remembers them. */
#include "tools/host/opreport/model/inlines.h"

#include <stdlib.h>

static void add_list(struct inlines *inlines, struct functions *functions,
		     struct op_images *images, const struct op_frame *frame)
{
	struct op_source *source = frame->symbol ? op_image_source(images, frame->image) : NULL;
	struct op_source_line lines[OP_MAX_INLINES];
	size_t count = source ? op_source_inlines(source, frame->vaddr, lines) : 0;

	for (size_t i = 0; i + 1 < count; i++)
		op_push(&inlines->lists) = inlined_function_of(functions, images, frame, &lines[i]);
	op_push(&inlines->lists) = function_of(functions, images, frame);
	op_push(&inlines->lists) = NULL;
}

struct function *const *inlines_at(struct inlines *inlines, struct functions *functions,
				   struct op_images *images, const struct op_frame *frame)
{
	uint64_t key[] = { (uintptr_t)frame->symbol, frame->vaddr };
	struct op_tally_row *row;
	size_t number;

	if (!frame->symbol) {
		key[0] = (uintptr_t)function_of(functions, images, frame);
		key[1] = 0;
	}
	number = op_tally_find(&inlines->by_address, key);
	row = op_tally_row(&inlines->by_address, number);
	if (!row->stamp) {
		row->stamp = inlines->lists.count + 1;
		add_list(inlines, functions, images, frame);
	}
	return &inlines->lists.at[row->stamp - 1];
}

void inlines_free(struct inlines *inlines)
{
	op_tally_free(&inlines->by_address);
	free(inlines->lists.at);
}
