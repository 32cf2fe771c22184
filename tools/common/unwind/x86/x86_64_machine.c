// SPDX-License-Identifier: GPL-2.0
/*
 * The ops table for x86-64. glibc's tables cover signals and the start of a thread. musl
 * has no tables, and Go's do not tell, so those places are recognised by their code.
 */
#include <elf.h>

#include "tools/common/unwind/x86/x86_code.h"

enum { RBP = 6, RSP = 7, RIP = 16 };

/* In a struct ucontext, the flags, the link and the signal stack precede the registers. */
#define UCONTEXT_HEADER		40

/* mov $__NR_rt_sigreturn, %rax; syscall */
static const uint8_t signal_return[] = { 0x48, 0xc7, 0xc0, 15, 0, 0, 0, 0x0f, 0x05 };
/* What follows the call in musl's clone(): mov %eax, %edi; exit, as a system call. */
static const uint8_t thread_exit[] = { 0x89, 0xc7, 0x31, 0xc0, 0xb0, 60, 0x0f, 0x05 };

static bool matches(const char *uname, bool is_64_bit)
{
	return is_64_bit && op_x86_is_kernel(uname);
}

static bool has_bytes(const struct op_code *code, uint64_t address, const uint8_t *wanted,
		      size_t size)
{
	struct op_cursor bytes = op_code_instructions(code, address);

	return bytes.left >= size && !memcmp(bytes.at, wanted, size);
}

static void find_step(const struct op_code *code, uint64_t address, bool interrupted,
		      struct op_step *step)
{
	op_x86_find_step(code, address, interrupted, step);
	if (!step->rule.signal && has_bytes(code, address, signal_return, sizeof(signal_return)))
		step->kind = OP_STEP_SIGNAL_FRAME;
	else if (step->kind == OP_STEP_UNKNOWN &&
		 has_bytes(code, address, thread_exit, sizeof(thread_exit)))
		step->kind = OP_STEP_OUTERMOST;
}

/* The handler has returned, so the stack pointer is at the ucontext. */
static bool leave_signal_frame(struct op_frame_state *state)
{
	/* For each register, the word of struct sigcontext_64 that holds it. */
	static const uint8_t words[RIP + 1] = {
		13, 12, 14, 11, 9, 8, 10, 15, 0, 1, 2, 3, 4, 5, 6, 7, 16,
	};

	return op_x86_load_registers(state, state->registers[RSP] + UCONTEXT_HEADER, words);
}

const struct op_machine op_x86_64 = {
	.elf_machine = EM_X86_64,
	.word = 8,
	.sp = RSP, .fp = RBP, .pc = RIP,
	.perf_numbers = { 0, 3, 2, 1, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23, 8 },
	.call_sizes = op_x86_call_sizes,
	.matches = matches,
	.transfer_at = op_x86_transfer_at,
	.find_step = find_step,
	.frame_pointer_at = op_x86_frame_pointer_at,
	.guess_step = op_x86_guess_step,
	.describe_function = op_code_describe_by_cfi,
	.leave_signal_frame = leave_signal_frame,
};
