/* SPDX-License-Identifier: GPL-2.0 */
/* The functions of Go's runtime at which a stack begins, or leads to another stack. */
#ifndef OPROFILE_COMMON_UNWIND_GO_RUNTIME_H
#define OPROFILE_COMMON_UNWIND_GO_RUNTIME_H

#include "tools/common/unwind/object_code.h"

enum op_go_role {
	OP_GO_NO_ROLE,
	OP_GO_GOROUTINE_EXIT,	/* where a goroutine's function would return; it has no frame */
	OP_GO_THREAD_START,	/* the root of a thread's own stack, on which the scheduler runs */
	OP_GO_STACK_SWITCH,	/* it moved to the thread's stack, and its callers stayed behind */
};

/* The role of a frame at @place. Code that is not Go's, or has no symbols, has none. */
enum op_go_role op_go_role(const struct op_code *code, uint64_t place, bool interrupted);
/* Corrects the step that a machine has found, if the frame has a role. */
void op_go_adjust_step(const struct op_code *code, uint64_t place, bool interrupted,
		       struct op_step *step);

#endif /* OPROFILE_COMMON_UNWIND_GO_RUNTIME_H */
