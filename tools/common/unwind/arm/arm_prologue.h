/* SPDX-License-Identifier: GPL-2.0 */
/* Finds and interprets the prologue of the ARM or Thumb function that holds an address. */
#ifndef OPROFILE_COMMON_UNWIND_ARM_PROLOGUE_H
#define OPROFILE_COMMON_UNWIND_ARM_PROLOGUE_H

#include "tools/common/unwind/object_code.h"

struct op_arm_prologue {
	uint32_t pushed;	/* a bit for each register pushed; 0 if no push was found */
	uint32_t place;		/* of that push */
	bool sets_frame;	/* the frame pointer is set before the place that was asked about */
	bool walkable;		/* the frame has a layout that the module can follow */
};

/* Searches back from @place for a push of the link register or the frame pointer. */
struct op_arm_prologue op_arm_find_prologue(const struct op_code *code, uint32_t place);

#endif /* OPROFILE_COMMON_UNWIND_ARM_PROLOGUE_H */
