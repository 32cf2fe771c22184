/* SPDX-License-Identifier: GPL-2.0 */
/* Prints the items of a trace, as LLDB's "thread trace dump instructions" does. */
#ifndef OPROFILE_HOST_OPTRACE_LISTING_H
#define OPROFILE_HOST_OPTRACE_LISTING_H

#include "tools/common/json.h"
#include "tools/lib/elf/disassemble.h"
#include "tools/lib/profile/profile.h"
#include "tools/lib/pt/decode.h"

/* Where an instruction comes from. Two places are compared by their pointers. */
struct place {
	struct op_frame frame;
	struct op_source_line line;
	const char *inlined;		/* the innermost inlined function, or NULL */
};

struct listing {
	struct op_profile *profile;
	struct op_disassembler *disassembler;
	struct json json;		/* json.out is also the stream for text */
	bool as_json, raw, with_tsc;

	const struct op_pt_thread *thread;
	struct op_hash inlined;		/* a cache of inlined functions by address; "" for none */
	struct place last;		/* of the last heading; a NULL image forces a new one */
	bool in_gap;			/* the last item was an error */
};

void listing_begin(struct listing *listing, const struct op_pt_thread *thread);
void listing_add(struct listing *listing, const struct op_pt_item *item);
/* @exhausted means that the trace has no more items in the direction of the listing. */
void listing_end(struct listing *listing, bool exhausted);

#endif /* OPROFILE_HOST_OPTRACE_LISTING_H */
