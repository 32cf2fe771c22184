// SPDX-License-Identifier: GPL-2.0
/*
 * Recognises those functions by name. Go's unwind tables describe them as if they were
 * ordinary, so following the tables would lead to stale words on the stack.
 */
#include "tools/common/unwind/go_runtime.h"

#define PACKAGE		"runtime."
/* A goroutine's function returns to just after the no-op with which goexit starts. */
#define MAX_NOP_SIZE	4

/* The symbol of an assembly function may have this suffix, which names its calling convention. */
static bool is_named(const struct op_function *function, const char *name)
{
	size_t length = strlen(name);

	return !strncmp(function->name, name, length) &&
	       (!function->name[length] || !strcmp(function->name + length, ".abi0"));
}

/* Recognises x86's goexit, "nop; call; nop" and padding, in a program without symbols. */
static bool is_in_unnamed_goexit(const struct op_code *code, uint64_t place)
{
	struct op_cursor bytes = op_code_instructions(code, place - 1);
	const uint8_t *at = op_take(&bytes, 8);

	return at && at[0] == 0x90 && at[1] == 0xe8 && at[6] == 0x90 && at[7] == 0xcc;
}

enum op_go_role op_go_role(const struct op_code *code, uint64_t place, bool interrupted)
{
	static const struct {
		const char *name;
		enum op_go_role role;
	} roles[] = {
		{ PACKAGE "rt0_go", OP_GO_THREAD_START },
		{ PACKAGE "mstart", OP_GO_THREAD_START },
		/* A goroutine that calls these two is suspended, and the call never returns. */
		{ PACKAGE "mcall", OP_GO_THREAD_START },
		{ PACKAGE "morestack", OP_GO_THREAD_START },
		{ PACKAGE "systemstack", OP_GO_STACK_SWITCH },
		{ PACKAGE "asmcgocall", OP_GO_STACK_SWITCH },
		{ PACKAGE "cgocallback", OP_GO_STACK_SWITCH },
	};
	struct op_function function;

	if (!code->source.is_go)
		return OP_GO_NO_ROLE;
	if (!interrupted && op_code_function(code, place, &function) &&
	    is_named(&function, PACKAGE "goexit") && place != function.start &&
	    place - function.start <= MAX_NOP_SIZE)
		return OP_GO_GOROUTINE_EXIT;
	if (!op_code_function(code, place - (interrupted ? 0 : OP_INTO_CALL), &function))
		return !interrupted && is_in_unnamed_goexit(code, place) ? OP_GO_GOROUTINE_EXIT :
									   OP_GO_NO_ROLE;
	for (size_t i = 0; i < sizeof(roles) / sizeof(roles[0]); i++) {
		/* When one of them is interrupted, it may be on either stack. */
		if (is_named(&function, roles[i].name))
			return interrupted ? OP_GO_STACK_SWITCH : roles[i].role;
	}
	return OP_GO_NO_ROLE;
}

void op_go_adjust_step(const struct op_code *code, uint64_t place, bool interrupted,
		       struct op_step *step)
{
	enum op_go_role role = op_go_role(code, place, interrupted);

	if (role == OP_GO_GOROUTINE_EXIT)
		step->kind = OP_STEP_PAST_OUTERMOST;
	else if (role && step->kind != OP_STEP_NOT_A_CALLER)
		step->kind = role == OP_GO_THREAD_START ? OP_STEP_OUTERMOST : OP_STEP_UNKNOWN;
}
