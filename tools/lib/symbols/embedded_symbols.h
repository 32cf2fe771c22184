/* SPDX-License-Identifier: GPL-2.0 */
/* The symbols that simpleperf stores in a recording, in features 128 and 132. */
#ifndef OPROFILE_LIB_SYMBOLS_EMBEDDED_SYMBOLS_H
#define OPROFILE_LIB_SYMBOLS_EMBEDDED_SYMBOLS_H

#include "tools/lib/elf/symtab.h"
#include "tools/lib/perfdata/recording.h"

enum op_embedded_type {
	OP_EMBEDDED_KERNEL,
	OP_EMBEDDED_MODULE,
	OP_EMBEDDED_ELF,
	OP_EMBEDDED_DEX,
	OP_EMBEDDED_SYMBOL_MAP,
};

struct op_embedded_file {
	uint32_t type;
	uint64_t lowest_vaddr;		/* of its code */
	bool has_offset;
	uint64_t offset;		/* of that address: in the file, or in a module's memory */
	struct op_symtab symtab;	/* before op_symtab_finish() */
};

/* Fills @files with struct op_embedded_file, keyed by the pointer of each pooled path. */
void op_embedded_read(struct op_recording *recording, struct op_hash *files);
void op_embedded_free(struct op_hash *files);

#endif /* OPROFILE_LIB_SYMBOLS_EMBEDDED_SYMBOLS_H */
