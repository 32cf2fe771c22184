/* SPDX-License-Identifier: GPL-2.0 */
/* Completes a frame-pointer chain with the caller that is only in the link register. */
#ifndef OPROFILE_LIB_PROFILE_LINK_CALLER_H
#define OPROFILE_LIB_PROFILE_LINK_CALLER_H

#include "tools/lib/profile/profile.h"

/* @first is the index of the innermost user frame. Returns whether a caller was inserted. */
bool op_insert_link_caller(struct op_profile *profile, const struct op_record *record,
			   struct op_stack *stack, size_t first);

#endif /* OPROFILE_LIB_PROFILE_LINK_CALLER_H */
