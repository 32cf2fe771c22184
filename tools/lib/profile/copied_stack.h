/* SPDX-License-Identifier: GPL-2.0 */
/* The host's part of --unwind=stack: unwinding the copy of the stack in a sample. */
#ifndef OPROFILE_LIB_PROFILE_COPIED_STACK_H
#define OPROFILE_LIB_PROFILE_COPIED_STACK_H

#include "tools/lib/profile/profile.h"

/* Appends the user's frames to @stack. Returns whether they reach the outermost one. */
bool op_unwind_copied_stack(struct op_profile *profile, const struct op_record *record,
			    struct op_stack *stack);

#endif /* OPROFILE_LIB_PROFILE_COPIED_STACK_H */
