// SPDX-License-Identifier: GPL-2.0
/*
 * compare_survey FILE: checks the rules that surveys of ARM code find against the compiler's
 * .debug_frame. Standard input lists a hexadecimal place on each line, followed by "call" for a
 * return address. Prints each difference, and then how many places were listed and agreed.
 */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "tools/common/unwind/arm/arm_function.h"
#include "tools/common/unwind/arm/arm_instruction.h"
#include "tools/common/unwind/cfi_program.h"
#include "tools/lib/profile/unwinding.h"

/* Where a register is, from the caller's sp. The two rules may reach that from different bases. */
static int64_t slot_of(const struct op_rule *rule, unsigned int number)
{
	struct op_value value = rule->values[number];

	return value.how == OP_LOAD ? rule->values[OP_ARM_SP].offset - value.offset : 0;
}

static bool agree(const struct op_rule *ours, const struct op_rule *theirs)
{
	struct op_value our_sp = ours->values[OP_ARM_SP], their_sp = theirs->values[OP_ARM_SP];

	return (our_sp.base != their_sp.base || our_sp.offset == their_sp.offset) &&
	       slot_of(ours, OP_ARM_PC) == slot_of(theirs, OP_ARM_PC) &&
	       slot_of(ours, OP_ARM_FP) == slot_of(theirs, OP_ARM_FP) &&
	       slot_of(ours, OP_ARM_THUMB_FP) == slot_of(theirs, OP_ARM_THUMB_FP);
}

int main(int argc, char **argv)
{
	struct op_image image = { .binary = argc == 2 ? op_elf_open(argv[1]) : NULL };
	struct op_unwinding *unwinding = op_alloc(1, sizeof(*unwinding));
	struct op_unwind_image *file = op_unwinding_image(unwinding, &image);
	size_t listed = 0, agreed = 0;
	char line[64];

	if (!file || !image.binary)
		errx(2, "usage: compare_survey FILE <PLACES");
	while (fgets(line, sizeof(line), stdin)) {
		uint32_t place = strtoul(line, NULL, 16);
		bool interrupted = !strstr(line, "call");
		struct op_rule ours, theirs;

		if (!op_cfi_rule(&file->code.debug_frame, (place & ~1U) - !interrupted, &theirs))
			continue;
		listed += theirs.values[OP_ARM_PC].how == OP_LOAD;
		if (!op_arm_surveyed_rule(&file->code, place, interrupted, &ours))
			continue;
		if (agree(&ours, &theirs))
			agreed += theirs.values[OP_ARM_PC].how == OP_LOAD;
		else
			printf("depth %d, not %d, at %s", ours.values[OP_ARM_SP].offset,
			       theirs.values[OP_ARM_SP].offset, line);
	}
	printf("%zu %zu\n", listed, agreed);
	op_unwinding_free(unwinding);
	op_elf_close(image.binary);
	return 0;
}
