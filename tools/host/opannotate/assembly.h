/* SPDX-License-Identifier: GPL-2.0 */
/* Lists a function's instructions with their samples, in OProfile's layout. */
#ifndef OPROFILE_HOST_OPANNOTATE_ASSEMBLY_H
#define OPROFILE_HOST_OPANNOTATE_ASSEMBLY_H

#include "tools/host/opannotate/annotation.h"
#include "tools/lib/elf/disassemble.h"

struct assembly_style {
	struct op_disassembler *disassembler;
	bool raw_bytes;
	/* Whether to print a file's lines between the instructions. NULL prints no source. */
	bool (*shows_source)(const struct source_file *file);
};

/* Whether the function can be disassembled. If not, warns; a missing binary is named only once. */
bool has_assembly(struct function *function);
void list_assembly(FILE *out, struct annotation *annotation, const struct function *function,
		   const struct assembly_style *style);

#endif /* OPROFILE_HOST_OPANNOTATE_ASSEMBLY_H */
