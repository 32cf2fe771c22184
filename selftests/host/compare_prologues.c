// SPDX-License-Identifier: GPL-2.0
/*
 * compare_prologues FILE: checks the rules that the prologues of arm64 code give against the
 * compiler's .eh_frame, after each call and at each indirect jump. Prints each difference, and
 * then how many calls there were and how many agreed.
 */
#include <err.h>
#include <inttypes.h>
#include <stdio.h>

#include "tools/common/unwind/arm64/a64_trace.h"
#include "tools/lib/profile/unwinding.h"

/* Where a register is, from the caller's sp. The two rules may reach that from different bases. */
static int64_t slot_of(const struct op_rule *rule, unsigned int number)
{
	struct op_value value = rule->values[number];

	return value.how == OP_LOAD ? rule->values[OP_A64_SP].offset - value.offset : 0;
}

static bool agree(const struct op_rule *ours, const struct op_rule *theirs)
{
	struct op_value our_sp = ours->values[OP_A64_SP], their_sp = theirs->values[OP_A64_SP];

	return (our_sp.base != their_sp.base || our_sp.offset == their_sp.offset) &&
	       slot_of(ours, OP_A64_PC) == slot_of(theirs, OP_A64_PC) &&
	       slot_of(ours, OP_A64_FP) == slot_of(theirs, OP_A64_FP);
}

int main(int argc, char **argv)
{
	struct op_image image = { .binary = argc == 2 ? op_elf_open(argv[1]) : NULL };
	struct op_unwinding *unwinding = op_alloc(1, sizeof(*unwinding));
	struct op_unwind_image *file = op_unwinding_image(unwinding, &image);
	size_t calls = 0, agreed = 0;
	struct op_section text;

	if (!file || !image.binary)
		errx(2, "usage: compare_prologues FILE");
	text = op_elf_section_bytes(image.binary, ".text");
	for (uint64_t at = text.address; at - text.address < text.bytes.left; at += OP_A64_SIZE) {
		enum op_a64_kind kind = op_a64_decode(&file->code, at).kind;
		bool is_call = kind == OP_A64_CALL;
		struct op_rule ours, theirs;

		if ((!is_call && kind != OP_A64_INDIRECT_JUMP) ||
		    !op_code_table_rule(&file->code, at, &theirs) ||
		    (is_call && theirs.values[OP_A64_PC].how != OP_LOAD))
			continue;
		calls += is_call;
		if (!op_a64_prologue_rule(&file->code, at + is_call * OP_A64_SIZE, !is_call, &ours))
			continue;
		if (agree(&ours, &theirs))
			agreed += is_call;
		else
			printf("depth %d, not %d, at %" PRIx64 "\n", ours.values[OP_A64_SP].offset,
			       theirs.values[OP_A64_SP].offset, at);
	}
	printf("%zu %zu\n", calls, agreed);
	op_unwinding_free(unwinding);
	op_elf_close(image.binary);
	return 0;
}
