// SPDX-License-Identifier: GPL-2.0
/* The ops table for arm64: the choice of a step, frame records, and signal frames. */
#include <elf.h>

#include "tools/common/unwind/arm64/a64_trace.h"
#include "tools/common/unwind/cfi_program.h"
#include "tools/common/unwind/go_runtime.h"
#include "tools/common/unwind/signal_frame.h"

#define NR_EXIT			93
#define NR_RT_SIGRETURN		139
#define MOV_X8			0xd2800008
#define SVC_0			0xd4000001
/* The offset of x0 in a signal's ucontext. x1 to x30, sp and pc follow. */
#define UCONTEXT_X0		184

/* In instructions: how far to look for places with the same rule. */
#define NEIGHBOUR_REACH		64

static bool matches(const char *uname, bool is_64_bit)
{
	return is_64_bit && (!strncmp(uname, "aarch64", 7) || !strncmp(uname, "arm", 3));
}

static struct op_transfer transfer_at(const struct op_code *code, uint64_t place)
{
	struct op_a64_instruction instruction = op_a64_decode(code, place);
	struct op_transfer transfer = { .size = OP_A64_SIZE, .target = instruction.target };

	if (instruction.kind == OP_A64_CALL)
		transfer.kind = instruction.target ? OP_DIRECT_CALL : OP_INDIRECT_CALL;
	else if (instruction.kind == OP_A64_JUMP || instruction.kind == OP_A64_CONDITIONAL_JUMP)
		transfer.kind = OP_DIRECT_JUMP;
	return transfer;
}

/* Whether the instructions at @place are "mov x8, #number; svc 0". */
static bool is_system_call(const struct op_code *code, uint64_t place, unsigned int number)
{
	struct op_cursor bytes = op_code_instructions(code, place);

	return op_u32(&bytes) == (MOV_X8 | number << 5) && op_u32(&bytes) == SVC_0;
}

/* A handler returns to a sigreturn call. A sample can also fall inside that, or just after. */
static bool is_signal_return(const struct op_code *code, uint64_t place, bool interrupted)
{
	for (unsigned int back = 0; back <= (interrupted ? 2 * OP_A64_SIZE : 0); back += OP_A64_SIZE) {
		if (is_system_call(code, place - back, NR_RT_SIGRETURN))
			return true;
	}
	return false;
}

/* musl's _start jumps to a C function, and in a static PIE program that jumps to a second one. */
static bool is_musl_entry(const struct op_code *code, uint64_t address)
{
	struct op_function function;

	return op_code_function(code, address, &function) &&
	       (!strcmp(function.name, "libc_start_main_stage2") ||
		!strcmp(function.name, "_start_c") || !strcmp(function.name, "__dls2"));
}

static bool table_is_exact(const struct op_code *code, uint64_t address)
{
	return op_cfi_is_exact(&code->eh_frame, address) ||
	       op_cfi_is_exact(&code->debug_frame, address);
}

static enum op_step_kind choose_step(const struct op_code *code, uint64_t place, bool interrupted,
				     struct op_step *step)
{
	uint64_t address = place - (interrupted ? 0 : OP_INTO_CALL);

	if (is_signal_return(code, place, interrupted))
		return OP_STEP_SIGNAL_FRAME;
	if (!interrupted && !op_code_call_before(code, place).kind)
		return OP_STEP_NOT_A_CALLER;
	step->has_table = op_code_table_rule(code, address, &step->rule);
	/* A thread's outermost frame is clone(), which exits when the thread's function returns. */
	if (step->rule.outermost || (!interrupted && is_system_call(code, place, NR_EXIT)) ||
	    (!step->has_table && op_code_is_entry(code, address)) || is_musl_entry(code, address))
		return OP_STEP_OUTERMOST;
	/* Before version 15, Clang's tables are exact only at calls. */
	if (step->has_table && (!interrupted || table_is_exact(code, address)))
		return OP_STEP_RULE;
	if (op_a64_trace_rule(code, place, interrupted, &step->rule) || step->has_table)
		return OP_STEP_RULE;
	return op_a64_prologue_rule(code, place, interrupted, &step->rule) ? OP_STEP_RULE : OP_STEP_UNKNOWN;
}

static void find_step(const struct op_code *code, uint64_t place, bool interrupted,
		      struct op_step *step)
{
	step->kind = choose_step(code, place, interrupted, step);
	op_go_adjust_step(code, place, interrupted, step);
}

static bool goes_on_unchanged(const struct op_code *code, uint64_t place)
{
	struct op_a64_instruction instruction = op_a64_decode(code, place);

	return !op_a64_changes_frame(&instruction) && op_a64_is_straight(&instruction);
}

static bool describe_function(const struct op_code *code, uint64_t place, bool interrupted,
			      const struct op_rule_sink *sink)
{
	return table_is_exact(code, place - !interrupted) &&
	       op_code_describe_by_cfi(code, place, interrupted, sink);
}

/* A rule holds for the straight code around @place. */
static void find_places_of_rule(const struct op_code *code, uint64_t place,
				const struct op_rule *rule __attribute__((unused)),
				op_places_found *found, void *context)
{
	unsigned int before = 0, after = 0;

	while (before < NEIGHBOUR_REACH * OP_A64_SIZE &&
	       goes_on_unchanged(code, place - before - OP_A64_SIZE))
		before += OP_A64_SIZE;
	while (after < NEIGHBOUR_REACH * OP_A64_SIZE && goes_on_unchanged(code, place + after))
		after += OP_A64_SIZE;
	found(context, place - before, before + after + 1);
}

static bool sets_frame_pointer(const struct op_a64_instruction *instruction)
{
	return instruction->kind == OP_A64_ADD && instruction->registers[0] == OP_A64_FP &&
	       instruction->base == OP_A64_SP;
}

/* Whether @place lies between a prologue's saving of x29 and its setting of it. */
static bool is_about_to_set_frame(const struct op_code *code, uint64_t place)
{
	for (unsigned int left = NEIGHBOUR_REACH; left; left--, place += OP_A64_SIZE) {
		struct op_a64_instruction instruction = op_a64_decode(code, place);

		if (instruction.kind != OP_A64_PLAIN && instruction.kind < OP_A64_ADD)
			break;
		if (sets_frame_pointer(&instruction))
			return true;
	}
	return false;
}

/* A function may save x29 and x30 together and yet not set x29, so look back for the prologue. */
static bool has_set_frame(const struct op_code *code, uint64_t place)
{
	for (unsigned int left = OP_A64_PROLOGUE_REACH / OP_A64_SIZE; left; left--) {
		struct op_a64_instruction instruction;

		place -= OP_A64_SIZE;
		instruction = op_a64_decode(code, place);
		if (sets_frame_pointer(&instruction))
			return true;
		if (instruction.kind == OP_A64_STORE && instruction.base == OP_A64_SP &&
		    instruction.registers[0] == OP_A64_FP)
			break;
	}
	return false;
}

/* A table may be late to note that an epilogue has restored x29 and x30, so prefer a trace. */
static bool current_rule(const struct op_code *code, uint64_t place, bool interrupted,
			 struct op_rule *rule)
{
	if (interrupted && op_a64_trace_rule(code, place, true, rule))
		return true;
	return op_code_table_rule(code, place - (interrupted ? 0 : OP_INTO_CALL), rule) ||
	       op_a64_trace_rule(code, place, interrupted, rule);
}

static bool returns_by_link(const struct op_code *code, uint64_t place)
{
	struct op_rule rule;

	return current_rule(code, place, true, &rule) && !rule.outermost &&
	       (op_value_is(rule.values[OP_A64_PC], OP_SUM, OP_A64_LR, 0) ||
		is_about_to_set_frame(code, place));
}

static enum op_frame_pointer frame_pointer_at(const struct op_code *code, uint64_t place,
					      bool interrupted)
{
	struct op_rule rule;
	struct op_value fp;

	if (!current_rule(code, place, interrupted, &rule) ||
	    (interrupted && is_about_to_set_frame(code, place)))
		return OP_FP_UNSET;
	/* Go's tables do not mention x29, but each Go function with a frame sets it. */
	if (code->source.is_go && rule.values[OP_A64_PC].how == OP_LOAD)
		return OP_FP_WALKABLE;
	fp = rule.values[OP_A64_FP];
	if (fp.how == OP_LOAD && op_value_is(rule.values[OP_A64_PC], OP_LOAD, fp.base, fp.offset + 8) &&
	    (fp.base == OP_A64_FP || has_set_frame(code, place)))
		return OP_FP_WALKABLE;
	return OP_FP_UNSET;
}

/* Without a copy of the vdso: the only code in it that a function returns to is the sigreturn. */
static void find_fileless_step(const struct op_address_space *space __attribute__((unused)),
			       const struct op_location *location, struct op_frame_state *state,
			       bool interrupted, struct op_step *step)
{
	uint64_t sp = state->registers[OP_A64_SP], fp = state->registers[OP_A64_FP], saved, linked;

	/* The kernel points x29 at a record of its own, which repeats the ucontext's x29. */
	if (!interrupted && location->vdso && fp > sp &&
	    op_state_read(state, sp + OP_SIGINFO_SIZE + UCONTEXT_X0 + 29 * 8UL, &saved) &&
	    op_state_read(state, fp, &linked) && saved == linked)
		step->kind = OP_STEP_SIGNAL_FRAME;
}

/* The handler has returned, so the stack pointer is at the siginfo, which the ucontext follows. */
static bool leave_signal_frame(struct op_frame_state *state)
{
	uint64_t at = state->registers[OP_A64_SP] + OP_SIGINFO_SIZE + UCONTEXT_X0 +
		      OP_A64_FIRST_TRACKED * 8UL;

	for (unsigned int i = 0; i <= OP_A64_PC; i++, at += 8) {
		if (!op_state_read(state, at, &state->registers[i]))
			return false;
	}
	return true;
}

/* The call overwrote the caller's link register, so no rule may take a return address from it. */
static void after_return(struct op_frame_state *state)
{
	state->known &= ~(1ULL << OP_A64_LR);
	state->registers[OP_A64_PC] &= (1ULL << state->machine->address_widths[0]) - 1;
}

const struct op_machine op_arm64 = {
	.elf_machine = EM_AARCH64,
	.word = 8,
	.sp = OP_A64_SP, .fp = OP_A64_FP, .pc = OP_A64_PC,
	.first_register = OP_A64_FIRST_TRACKED,
	.perf_numbers = { 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32 },
	.link_register = OP_A64_LR,
	.call_sizes = (const uint8_t[]){ OP_A64_SIZE, 0 },
	.address_widths = (const uint8_t[]){ 48, 47, 42, 39, 0 },
	.matches = matches,
	.transfer_at = transfer_at,
	.find_step = find_step,
	.frame_pointer_at = frame_pointer_at,
	.returns_by_link = returns_by_link,
	.describe_function = describe_function,
	.find_places_of_rule = find_places_of_rule,
	.find_fileless_step = find_fileless_step,
	.leave_signal_frame = leave_signal_frame,
	.after_return = after_return,
};
