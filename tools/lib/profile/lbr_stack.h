/* SPDX-License-Identifier: GPL-2.0 */
/* Takes a sample's user callers from its branch records: perf record --call-graph lbr. */
#ifndef OPROFILE_LIB_PROFILE_LBR_STACK_H
#define OPROFILE_LIB_PROFILE_LBR_STACK_H

#include "tools/lib/profile/profile.h"

/*
 * Replaces the callers of the frame at @first, the innermost in user space. Returns
 * whether the stack is whole.
 */
bool op_add_lbr_callers(struct op_profile *profile, const struct op_record *record,
			struct op_stack *stack, size_t first);

#endif /* OPROFILE_LIB_PROFILE_LBR_STACK_H */
