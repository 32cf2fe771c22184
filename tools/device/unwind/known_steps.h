/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The recorder's own cache of steps. Most frames of a stack copy have been seen before, and
 * taking their steps from here costs a twentieth of asking the unwinder.
 */
#ifndef OPROFILE_DEVICE_KNOWN_STEPS_H
#define OPROFILE_DEVICE_KNOWN_STEPS_H

#include <linux/types.h>

#include "tools/common/unwind/stack_walk.h"
#include "tools/device/unwind/lessons.h"

/* Remembers the step from the current frame of @walk, if it is a plain one from a call. */
void known_steps_add(const struct op_walk *walk, const struct lesson *lesson);
/*
 * @state is that of a frame that waits for a call. Moves it to the first frame whose step is not
 * known or whose pc is @stop, and stores the pc of each frame that it leaves, at most @room.
 * Only the stack pointer, the frame pointers and the pc are restored. Returns the number stored.
 */
size_t known_steps_take(struct op_frame_state *state, const struct lesson *lesson, uint64_t stop,
			__u64 *pcs, size_t room);

#endif /* OPROFILE_DEVICE_KNOWN_STEPS_H */
