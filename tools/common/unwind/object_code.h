/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The instructions and unwind tables of one program or library. The unwinder opens no
 * file: its caller describes each one in a struct op_code_source. All addresses here
 * are the file's own, as in its symbols, wherever a process has loaded it.
 */
#ifndef OPROFILE_COMMON_UNWIND_OBJECT_CODE_H
#define OPROFILE_COMMON_UNWIND_OBJECT_CODE_H

#include "tools/common/unwind/address_table.h"
#include "tools/common/unwind/cfi_table.h"
#include "tools/common/unwind/function_cache.h"
#include "tools/common/unwind/rule_sink.h"

struct op_function {
	uint64_t start, size;
	const char *name;		/* never NULL */
	bool size_is_limit;		/* the symbol has no size, so it may be just a label */
};

/* All the bytes that this refers to must stay valid until op_code_close(). */
struct op_code_source {
	const struct op_machine *machine;
	uint64_t entry;			/* the ELF header's e_entry */
	bool is_go;			/* it holds Go's runtime */

	/* Any table may be absent. Without eh_frame, it is found through eh_frame_hdr. */
	struct op_section eh_frame, eh_frame_hdr;
	struct op_cursor debug_frame;	/* decompressed */
	struct op_section machine_table;	/* the segment of type machine->table_segment */

	void *context;
	/* The bytes from @address to the end of its segment, in the file's order; or none. */
	struct op_cursor (*bytes_at)(void *context, uint64_t address);
	/* The function that holds @address; false if unknown. NULL if there are no symbols. */
	bool (*function_at)(void *context, uint64_t address, struct op_function *function);
};

enum op_step_kind {
	OP_STEP_UNKNOWN,	/* the frame is real, but nothing says how to leave it */
	OP_STEP_NOT_A_CALLER,	/* no call returns to this address, so the frame is false */
	OP_STEP_RULE,
	OP_STEP_GUESS,		/* a rule to trust only if the next frame is the outermost */
	OP_STEP_SIGNAL_FRAME,	/* the machine's leave_signal_frame() finds the next frame */
	OP_STEP_OUTERMOST,
	OP_STEP_PAST_OUTERMOST,	/* no frame: the address marks the end of the stack */
};

/* How to get from a frame at one place to the next frame. */
struct op_step {
	enum op_step_kind kind;
	bool has_table;			/* an unwind table covers the place */
	struct op_rule rule;		/* of OP_STEP_RULE and OP_STEP_GUESS */
};

struct op_code {
	struct op_code_source source;
	struct op_cfi_table eh_frame, debug_frame;
	struct op_address_table steps;	/* those worked out so far, by op_site_key() */
	struct op_function_cache *functions;	/* for the machine's own use */
	bool has_tables;		/* it was built with unwind data of some kind */
};

/* Where an address of a process lies. */
struct op_location {
	struct op_code *code;		/* NULL if no file is available for the mapping */
	uint64_t address;		/* in that file */
	const char *name;		/* of the mapping, such as "[sigpage]"; never NULL */
	bool executable;		/* false also if the address is not mapped */
	bool vdso;
	bool generated;			/* it is in anonymous memory, as a JIT's code is */
};

/* The mappings of a process, which the unwinder's caller keeps. */
struct op_address_space {
	void *context;
	void (*locate)(void *context, uint64_t address, struct op_location *location);
	/*
	 * Optional. Before a walk enters a frame that waits for a call, this may move @state past
	 * any frames that the caller knows how to leave. The walk does not report those.
	 */
	void (*skip_frames)(void *context, struct op_frame_state *state);
};

/*
 * A return address may lie just past the end of the function that made the call, so
 * it is looked up this many bytes earlier. No call is shorter, and stepping back by
 * two also gets past a mode bit.
 */
#define OP_INTO_CALL	2

/* A place needs one step as a return address and another when interrupted. */
static inline uint64_t op_site_key(uint64_t place, bool interrupted)
{
	return place << 1 | interrupted;
}

/* Returns false if there is no memory. Closing is harmless then too. */
bool op_code_open(struct op_code *code, const struct op_code_source *source);
void op_code_close(struct op_code *code);

/* The step from a frame at @place, valid until the code is closed. NULL if there is no memory. */
const struct op_step *op_code_step(struct op_code *code, uint64_t place, bool interrupted);

/* The rest is what a machine works its steps out from. */

/* The step from @place if it has been worked out already, and otherwise NULL. */
static inline const struct op_step *op_code_known_step(const struct op_code *code, uint64_t place,
						       bool interrupted)
{
	return op_address_table_get(&code->steps, op_site_key(place, interrupted));
}

/* The instructions from @address on. They are little-endian even where the data is not. */
struct op_cursor op_code_instructions(const struct op_code *code, uint64_t address);
/* Returns false if no symbol covers @address. */
bool op_code_function(const struct op_code *code, uint64_t address, struct op_function *function);
/* Whether @address is in the start-up code that a new process runs first. */
bool op_code_is_entry(const struct op_code *code, uint64_t address);
/* The call that would return to @place. Its kind is OP_NO_TRANSFER if there is none. */
struct op_transfer op_code_call_before(const struct op_code *code, uint64_t place);
/* A machine's describe_function(), if its DWARF tables are exact at every instruction. */
bool op_code_describe_by_cfi(const struct op_code *code, uint64_t place, bool interrupted,
			     const struct op_rule_sink *sink);
/* Asks .eh_frame, .debug_frame and then the machine's table. Leaves @rule alone on failure. */
bool op_code_table_rule(const struct op_code *code, uint64_t address, struct op_rule *rule);

#endif /* OPROFILE_COMMON_UNWIND_OBJECT_CODE_H */
