// SPDX-License-Identifier: GPL-2.0
/*
 * The ops table for i386. On a 64-bit kernel, the recorder cannot copy the vdso that
 * 32-bit tasks get, so system calls and signal returns are unwound here without it.
 */
#include <elf.h>

#include "tools/common/unwind/signal_frame.h"
#include "tools/common/unwind/x86/x86_code.h"

enum { ESP = 4, EBP = 5, EIP = 8 };

/* __kernel_vsyscall pushes ecx, edx and, last, ebp. */
#define VSYSCALL_PUSHED		12
#define ABSOLUTE_CALL_SIZE	6
/* The arguments of an SA_SIGINFO handler: the signal, the siginfo and the ucontext. */
#define RT_ARGUMENTS_SIZE	12

static bool matches(const char *uname, bool is_64_bit)
{
	return !is_64_bit && op_x86_is_kernel(uname);
}

/*
 * The stack pointer is at the handler's first argument. With SA_SIGINFO, the second
 * one points to a siginfo right after the third, and a ucontext follows that.
 * Otherwise the saved registers come straight after the only argument.
 */
static bool leave_signal_frame(struct op_frame_state *state)
{
	/* For each register, the word of struct sigcontext_32 that holds it. */
	static const uint8_t words[EIP + 1] = { 11, 10, 9, 8, 7, 6, 5, 4, 14 };
	uint64_t sp = state->registers[ESP], siginfo, sigcontext = sp + 4;

	if (!op_state_read(state, sp + 4, &siginfo))
		return false;
	if (siginfo == sp + RT_ARGUMENTS_SIZE)
		sigcontext = siginfo + OP_SIGINFO_SIZE + OP_UCONTEXT32_HEADER;
	return op_x86_load_registers(state, sigcontext, words);
}

/* A C library calls __kernel_vsyscall through a pointer at a fixed address. */
static bool returns_from_vsyscall(const struct op_address_space *space, uint64_t address)
{
	struct op_location caller;
	struct op_transfer call;

	space->locate(space->context, address - OP_INTO_CALL, &caller);
	if (!caller.code)
		return false;
	call = op_code_call_before(caller.code, caller.address + OP_INTO_CALL);
	return call.kind == OP_INDIRECT_CALL && call.size == ABSOLUTE_CALL_SIZE;
}

static void find_fileless_step(const struct op_address_space *space,
			       const struct op_location *location, struct op_frame_state *state,
			       bool interrupted, struct op_step *step)
{
	uint64_t word;

	if (!location->vdso)
		return;
	/* The vdso calls nothing outside itself, so only a signal handler returns into it. */
	if (!interrupted) {
		step->kind = OP_STEP_SIGNAL_FRAME;
		return;
	}
	/* In __kernel_vsyscall, the return address lies under as much as it has pushed so far. */
	for (int pushed = 0; pushed <= VSYSCALL_PUSHED; pushed += 4) {
		if (!op_state_read(state, state->registers[ESP] + pushed, &word) ||
		    !returns_from_vsyscall(space, word))
			continue;
		step->kind = OP_STEP_RULE;
		op_x86_return_rule(&step->rule, state->machine, pushed);
		if (pushed == VSYSCALL_PUSHED)
			step->rule.values[EBP] = op_load(ESP, 0);
		return;
	}
}

const struct op_machine op_i386 = {
	.elf_machine = EM_386,
	.word = 4,
	.sp = ESP, .fp = EBP, .pc = EIP,
	.perf_numbers = { 0, 2, 3, 1, 7, 6, 4, 5, 8 },
	.call_sizes = op_x86_call_sizes,
	.matches = matches,
	.transfer_at = op_x86_transfer_at,
	.find_step = op_x86_find_step,
	.frame_pointer_at = op_x86_frame_pointer_at,
	.describe_function = op_code_describe_by_cfi,
	.find_fileless_step = find_fileless_step,
	.leave_signal_frame = leave_signal_frame,
};
