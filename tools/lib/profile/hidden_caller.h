/* SPDX-License-Identifier: GPL-2.0 */
/* Checks the first link of a frame-pointer chain whose leaf has no frame. */
#ifndef OPROFILE_LIB_PROFILE_HIDDEN_CALLER_H
#define OPROFILE_LIB_PROFILE_HIDDEN_CALLER_H

#include "tools/lib/profile/profile.h"
#include "tools/lib/profile/unwinding.h"

/*
 * Whether at most one function is missing between @leaf, whose code is available, and
 * @call, which is in @image. The answer is cached by the address of @call.
 */
bool op_hides_one_caller(struct op_unwinding *unwinding, const struct op_frame *leaf,
			 struct op_unwind_image *image, const struct op_transfer *call);

#endif /* OPROFILE_LIB_PROFILE_HIDDEN_CALLER_H */
