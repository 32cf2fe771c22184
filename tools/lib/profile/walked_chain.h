/* SPDX-License-Identifier: GPL-2.0 */
/* The host's part of --unwind=fp: checking a recorded chain against the code. */
#ifndef OPROFILE_LIB_PROFILE_WALKED_CHAIN_H
#define OPROFILE_LIB_PROFILE_WALKED_CHAIN_H

#include "tools/lib/profile/profile.h"
#include "tools/lib/profile/unwinding.h"

/*
 * The user's frames start at index @first of @stack. Drops them from the first one
 * that the code contradicts, and returns whether the rest is a whole stack.
 */
bool op_check_walked_chain(struct op_unwinding *unwinding, const struct op_record *record,
			   struct op_stack *stack, size_t first, bool linked);

#endif /* OPROFILE_LIB_PROFILE_WALKED_CHAIN_H */
