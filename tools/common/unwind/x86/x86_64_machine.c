// SPDX-License-Identifier: GPL-2.0
/* The ops table for x86-64. The tables of the C library and the vdso cover signals too. */
#include <elf.h>

#include "tools/common/unwind/x86/x86_code.h"

static bool matches(const char *uname, bool is_64_bit)
{
	return is_64_bit && op_x86_is_kernel(uname);
}

const struct op_machine op_x86_64 = {
	.elf_machine = EM_X86_64,
	.word = 8,
	.sp = 7, .fp = 6, .pc = 16,
	.perf_numbers = { 0, 3, 2, 1, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23, 8 },
	.call_sizes = op_x86_call_sizes,
	.matches = matches,
	.transfer_at = op_x86_transfer_at,
	.find_step = op_x86_find_step,
	.frame_pointer_at = op_x86_frame_pointer_at,
};
