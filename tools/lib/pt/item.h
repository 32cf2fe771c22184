/* SPDX-License-Identifier: GPL-2.0 */
/* One step of a decoded trace: an instruction, an event or an error. */
#ifndef OPROFILE_LIB_PT_ITEM_H
#define OPROFILE_LIB_PT_ITEM_H

#include "tools/lib/base/util.h"

#define OP_PT_NO_TSC		UINT64_MAX

#define OP_PT_SOFTWARE_DISABLED	"software disabled tracing"
#define OP_PT_HARDWARE_DISABLED	"hardware disabled tracing"
#define OP_PT_CPU_CHANGED	"CPU core changed"

enum op_pt_item_kind {
	OP_PT_INSTRUCTION,
	OP_PT_EVENT,
	OP_PT_ERROR,
};

/* Instructions, events and errors are numbered together, from 0. */
struct op_pt_item {
	uint64_t id;
	uint64_t tsc;			/* or OP_PT_NO_TSC */
	uint64_t ip;			/* in an error, 0 where it is not known */
	const char *text;		/* of an event or an error; a constant */
	uint32_t cpu;			/* or OP_NO_CPU */
	uint8_t kind;
	uint8_t bits;			/* an instruction's mode: 16, 32 or 64 */
	bool changes_cpu;
};

#endif /* OPROFILE_LIB_PT_ITEM_H */
