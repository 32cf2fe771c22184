/* SPDX-License-Identifier: GPL-2.0 */
/* One image's instructions and unwind tables. */
#ifndef OPROFILE_LIB_UNWIND_CODE_H
#define OPROFILE_LIB_UNWIND_CODE_H

#include "tools/lib/symbols/image.h"
#include "tools/lib/unwind/rule.h"

/*
 * Addresses here are the image's own. On ARM, one that is called a "place" has
 * bit 0 set in Thumb code, as return addresses do.
 */
struct op_code {
	const struct op_image *image;
	const struct op_machine *machine;
	Dwarf_CFI *eh_frame, *debug_frame;
	Dwarf *dwarf;			/* owns debug_frame */
	struct op_cursor index;		/* .ARM.exidx */
	uint64_t index_address;
	bool has_tables;
};

/* False if the image has no file, or one for a machine that cannot be unwound. */
bool op_code_open(struct op_code *code, const struct op_image *image);
void op_code_close(struct op_code *code);

/* Instructions, which are little-endian even where data is not. */
struct op_cursor op_code_bytes(const struct op_code *code, uint64_t address);
/* Whether the address is in the first few instructions that a new process runs. */
bool op_code_is_entry(const struct op_code *code, uint64_t address);

/* What the tables say. On ARM that is right only in a function's body. */
bool op_code_table_rule(const struct op_code *code, uint64_t address, struct op_rule *rule);
/* Its two sources. A rule that was found owns its operations. */
bool op_cfi_rule(Dwarf_CFI *cfi, const struct op_machine *machine, uint64_t address,
		 struct op_rule *rule);
bool op_ehabi_rule(const struct op_code *code, uint32_t address, struct op_rule *rule);
/* Whether .ARM.exidx says how to unwind any function. */
bool op_ehabi_has_rules(const struct op_code *code);

enum op_transfer_kind {
	OP_NO_TRANSFER,
	OP_DIRECT_CALL,
	OP_INDIRECT_CALL,
	OP_DIRECT_JUMP,
};

struct op_transfer {
	enum op_transfer_kind kind;
	unsigned int size;		/* never 0 */
	uint64_t target;		/* a place */
};

/* On x86 the place need not start an instruction, so what is found may not be one. */
struct op_transfer op_code_transfer_at(const struct op_code *code, uint64_t place);
/* The call that would return to this place, if there is one. */
struct op_transfer op_code_call_before(const struct op_code *code, uint64_t place);

#endif /* OPROFILE_LIB_UNWIND_CODE_H */
