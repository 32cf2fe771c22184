/* SPDX-License-Identifier: GPL-2.0 */
/* Prints the items of a trace, as LLDB's "thread trace dump instructions" does. */
#ifndef OPROFILE_HOST_OPTRACE_LISTING_H
#define OPROFILE_HOST_OPTRACE_LISTING_H

#include "tools/common/json.h"
#include "tools/lib/profile/profile.h"
#include "tools/lib/pt/decode.h"
#include "tools/lib/symbols/disassemble.h"

/* Where an instruction comes from. The pointers are identities. */
struct place {
	struct op_frame frame;
	struct op_source_line line;
	const char *inlined;		/* the innermost inlined function, or NULL */
};

struct listing {
	struct op_profile *profile;
	struct op_disassembler *disassembler;
	struct json json;		/* its file is the text's too */
	bool as_json, raw, with_tsc;

	const struct op_pt_thread *thread;
	struct op_hash inlined;		/* by address; "" where there is none */
	struct place last;		/* of the last heading; its image is NULL if none holds */
	bool in_gap;			/* the last item was an error */
};

void listing_begin(struct listing *listing, const struct op_pt_thread *thread);
void listing_add(struct listing *listing, const struct op_pt_item *item);
/* @exhausted: the trace has nothing more in this direction. */
void listing_end(struct listing *listing, bool exhausted);

#endif /* OPROFILE_HOST_OPTRACE_LISTING_H */
