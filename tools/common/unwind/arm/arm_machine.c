// SPDX-License-Identifier: GPL-2.0
/* The ops table for 32-bit ARM and Thumb: the choice of a step, signal frames and kernel pages. */
#include <elf.h>

#include "tools/common/unwind/arm/arm_ehabi.h"
#include "tools/common/unwind/arm/arm_function.h"
#include "tools/common/unwind/arm/arm_instruction.h"
#include "tools/common/unwind/arm/arm_prologue.h"
#include "tools/common/unwind/arm/arm_same_rule.h"
#include "tools/common/unwind/arm/arm_trace.h"
#include "tools/common/unwind/go_runtime.h"
#include "tools/common/unwind/signal_frame.h"

#define NR_EXIT			1
#define NR_SIGRETURN		119
#define NR_RT_SIGRETURN		173
/* The size of "mov r7, #N; svc 0" in ARM code. */
#define SYSTEM_CALL_SIZE	8
#define MUSL_ENTRY_REACH	4096
#define MOV_LR_PC		0xe1a0e00f

/* arch/arm/kernel/signal.c puts this in uc_flags, the first word of a frame with no siginfo. */
#define PLAIN_FRAME_FLAGS	0x5ac3c35a
#define SIGCONTEXT_R0		12
#define CPSR_THUMB		0x20
/* __kuser_cmpxchg64, the only helper in the vectors page that uses the stack. */
#define CMPXCHG64_START		0xffff0f60
#define CMPXCHG64_END		0xffff0fa0

static bool matches(const char *uname, bool is_64_bit)
{
	return !is_64_bit && (!strncmp(uname, "arm", 3) || !strncmp(uname, "aarch64", 7));
}

static struct op_transfer transfer_at(const struct op_code *code, uint64_t place)
{
	struct op_arm_instruction instruction = op_arm_decode(code, place);
	struct op_transfer transfer = { .size = instruction.size, .target = instruction.target };
	struct op_cursor bytes = op_code_instructions(code, (uint32_t)place);

	if (instruction.kind == OP_ARM_CALL) {
		transfer.kind = instruction.target ? OP_DIRECT_CALL : OP_INDIRECT_CALL;
	} else if (instruction.kind == OP_ARM_BRANCH) {
		transfer.kind = OP_DIRECT_JUMP;
	} else if (!(place & 3) && op_u32(&bytes) == MOV_LR_PC) {
		/* ARMv4 has no blx, and calls through a pointer by "mov lr, pc" and a jump. */
		transfer.kind = OP_INDIRECT_CALL;
		transfer.size = 8;
	}
	return transfer;
}

/* If the instructions at @place are "mov r7, #N; svc 0", returns N, and otherwise 0. */
static unsigned int system_call_at(const struct op_code *code, uint32_t place)
{
	struct op_cursor bytes = op_code_instructions(code, place & ~1U);
	uint32_t move;

	if (!(place & 1)) {
		move = op_u32(&bytes);
		return move >> 8 == 0xe3a070 && op_u32(&bytes) == 0xef000000 ? move & 0xff : 0;
	}
	move = op_u16(&bytes);
	/* Thumb has two such moves. Turn the second half of a mov.w into the equivalent movs. */
	if (move == 0xf04f)
		move = op_u16(&bytes) ^ 0x2000;
	return move >> 8 == 0x27 && op_u16(&bytes) == 0xdf00 ? move & 0xff : 0;
}

/* A handler returns to a sigreturn call. A sample can also fall inside that, or just after. */
static bool is_signal_return(const struct op_code *code, uint32_t place, bool interrupted)
{
	for (uint32_t back = 0; back <= (interrupted ? SYSTEM_CALL_SIZE : 0); back += 2) {
		unsigned int number = system_call_at(code, place - back);

		/* The Thumb sequence is shorter, so this far past it lies another function. */
		if (place & 1 && back == SYSTEM_CALL_SIZE)
			break;
		if (number == NR_SIGRETURN || number == NR_RT_SIGRETURN)
			return true;
	}
	return false;
}

/* musl's _start calls a C function, and in a static PIE program that jumps to a second one. */
static bool is_musl_entry(const struct op_code *code, uint32_t address)
{
	struct op_function function;

	/* They lie next to _start. Checking that first spares most files an index of their symbols. */
	return address - (uint32_t)code->source.entry + MUSL_ENTRY_REACH < 2 * MUSL_ENTRY_REACH &&
	       op_code_function(code, address, &function) &&
	       (!strcmp(function.name, "_start_c") || !strcmp(function.name, "__dls2"));
}

static enum op_step_kind choose_step(const struct op_code *code, uint32_t place, bool interrupted,
				     struct op_step *step)
{
	uint32_t address = (place & ~1U) - (interrupted ? 0 : OP_INTO_CALL);

	if (is_signal_return(code, place, interrupted))
		return OP_STEP_SIGNAL_FRAME;
	if (!interrupted && !op_code_call_before(code, place).kind)
		return OP_STEP_NOT_A_CALLER;
	/* A thread's outermost frame is clone(), which exits when the thread's function returns. */
	if (!interrupted && system_call_at(code, place) == NR_EXIT)
		return OP_STEP_OUTERMOST;
	/* ARM's start-up code has no tables, so a table that says "outermost" is damaged. */
	step->has_table = op_code_table_rule(code, address, &step->rule) && !step->rule.outermost;
	if ((!step->has_table && op_code_is_entry(code, address)) || is_musl_entry(code, address))
		return OP_STEP_OUTERMOST;
	/* The tables are exact only at calls. Anywhere else, follow the instructions. */
	if (step->has_table && !interrupted)
		return OP_STEP_RULE;
	if (op_arm_surveyed_rule(code, place, interrupted, &step->rule) ||
	    op_arm_trace_rule(code, place, !interrupted, &step->rule))
		return OP_STEP_RULE;
	return OP_STEP_UNKNOWN;
}

static void find_step(const struct op_code *code, uint64_t place, bool interrupted,
		      struct op_step *step)
{
	step->kind = choose_step(code, place, interrupted, step);
	op_go_adjust_step(code, place, interrupted, step);
}

static enum op_frame_pointer frame_pointer_at(const struct op_code *code, uint64_t place,
					      bool interrupted)
{
	struct op_arm_prologue prologue;
	struct op_function function;

	/* From a function's first instruction, the search would find the previous function's. */
	if (interrupted && op_code_function(code, place, &function) &&
	    function.start == (place & ~1ULL))
		return OP_FP_UNSET;
	prologue = op_arm_find_prologue(code, place);
	if (!prologue.sets_frame)
		return OP_FP_UNSET;
	return prologue.walkable ? OP_FP_WALKABLE : OP_FP_UNWALKABLE;
}

/* The kernel maps signal return code in [sigpage], and small leaf functions in [vectors]. */
static void find_fileless_step(const struct op_address_space *space __attribute__((unused)),
			       const struct op_location *location, struct op_frame_state *state,
			       bool interrupted, struct op_step *step)
{
	uint64_t pc = state->registers[OP_ARM_PC];

	if (!interrupted && !strcmp(location->name, "[sigpage]")) {
		step->kind = OP_STEP_SIGNAL_FRAME;
	} else if (interrupted && !strcmp(location->name, "[vectors]") &&
		   (pc < CMPXCHG64_START || pc >= CMPXCHG64_END)) {
		step->kind = OP_STEP_RULE;
		op_rule_init(&step->rule, state->machine);
		step->rule.values[OP_ARM_PC] = op_sum(OP_ARM_LR, 0);
	}
}

/* The frame is an optional siginfo, and then a ucontext that holds r0 to r15 and the CPSR. */
static bool leave_signal_frame(struct op_frame_state *state)
{
	uint64_t at = state->registers[OP_ARM_SP], flags, cpsr;

	if (!op_state_read(state, at, &flags))
		return false;
	at += flags == PLAIN_FRAME_FLAGS ? 0 : OP_SIGINFO_SIZE;
	at += OP_UCONTEXT32_HEADER + SIGCONTEXT_R0;
	for (unsigned int i = 0; i < OP_ARM_REGISTERS; i++, at += 4)
		op_state_read(state, at, &state->registers[i]);
	if (!op_state_read(state, at, &cpsr))
		return false;
	state->registers[OP_ARM_PC] |= !!(cpsr & CPSR_THUMB);
	return true;
}

/* The call overwrote the caller's link register, so no rule may take a return address from it. */
static void after_return(struct op_frame_state *state)
{
	state->known &= ~(1ULL << OP_ARM_LR);
}

const struct op_machine op_arm = {
	.elf_machine = EM_ARM,
	.word = 4,
	.sp = OP_ARM_SP, .fp = OP_ARM_FP, .pc = OP_ARM_PC,
	.perf_numbers = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 },
	.mode_bit = 1,
	.link_register = OP_ARM_LR, .second_fp = OP_ARM_THUMB_FP,
	.call_sizes = (const uint8_t[]){ 4, 2, 8, 0 },
	.matches = matches,
	.transfer_at = transfer_at,
	.find_step = find_step,
	.frame_pointer_at = frame_pointer_at,
	.describe_function = op_arm_describe_function,
	.find_places_of_rule = op_arm_find_places_of_rule,
	.find_fileless_step = find_fileless_step,
	.leave_signal_frame = leave_signal_frame,
	.after_return = after_return,
	.table_segment = PT_ARM_EXIDX,
	.table_rule = op_ehabi_rule,
	.table_has_rules = op_ehabi_has_rules,
};
