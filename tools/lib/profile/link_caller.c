// SPDX-License-Identifier: GPL-2.0
/*
 * On arm64 a leaf function seldom has a frame, so a walk by frame pointers skips its caller.
 * The module and perf therefore store the link register with the chain. It holds the caller only
 * until the function saves it and makes a call of its own, which the function's code tells.
 */
#include "tools/lib/profile/link_caller.h"

#include <string.h>

#include "tools/lib/profile/unwinding.h"

static bool returns_by_link(struct op_unwind_image *image, uint64_t place)
{
	bool *answer = op_hash_get(&image->link_answers, place);

	if (!answer) {
		answer = op_alloc(1, sizeof(*answer));
		*answer = image->code.source.machine->returns_by_link(&image->code, place);
		op_hash_put(&image->link_answers, place, answer);
	}
	return *answer;
}

bool op_insert_link_caller(struct op_profile *profile, const struct op_record *record,
			   struct op_stack *stack, size_t first)
{
	const struct op_frame *leaf = &stack->frames.at[first];
	struct op_unwind_image *image =
		leaf->vaddr_known ? op_unwinding_image(profile->unwinding, leaf->image) : NULL;
	const struct op_machine *machine = image ? image->code.source.machine : NULL;
	struct op_frame caller;
	uint64_t link;

	if (!machine || !machine->returns_by_link ||
	    !op_sample_register(record, machine->perf_numbers[machine->link_register], &link) ||
	    !returns_by_link(image, leaf->vaddr))
		return false;
	/* perf leaves the signature of pointer authentication in the register. */
	for (const uint8_t *width = machine->address_widths; *width; width++) {
		op_profile_resolve_caller(profile, record->thread->process,
					  link & ((1ULL << *width) - 1), false, &caller);
		if (!op_is_code_map(caller.map))
			continue;
		op_push(&stack->frames) = caller;
		memmove(&stack->frames.at[first + 2], &stack->frames.at[first + 1],
			(stack->frames.count - first - 2) * sizeof(caller));
		stack->frames.at[first + 1] = caller;
		return true;
	}
	return false;
}
