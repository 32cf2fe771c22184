/* SPDX-License-Identifier: GPL-2.0 */
/* The user's part of a call stack. Documentation/callgraphs.rst describes the methods. */
#ifndef OPROFILE_LIB_UNWIND_UNWIND_H
#define OPROFILE_LIB_UNWIND_UNWIND_H

#include "tools/lib/profile/profile.h"

/* Completes or trims a stack that holds the sample's recorded chain, and decides `cut`. */
void op_unwind(struct op_profile *profile, const struct op_record *record, struct op_stack *stack);
/* Adds the notices that say why stacks were cut. Both take NULL. */
void op_unwinder_finish(struct op_unwinder *unwinder);
void op_unwinder_free(struct op_unwinder *unwinder);

#endif /* OPROFILE_LIB_UNWIND_UNWIND_H */
