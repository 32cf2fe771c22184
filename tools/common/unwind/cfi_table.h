/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Finds a function's entry in DWARF call frame information (CFI): .eh_frame or .debug_frame.
 *
 * A table holds a frame description entry (FDE) for each function, and common
 * information entries (CIEs) with what many FDEs share. It is read where it lies, and
 * may be damaged in any way.
 */
#ifndef OPROFILE_COMMON_UNWIND_CFI_TABLE_H
#define OPROFILE_COMMON_UNWIND_CFI_TABLE_H

#include "tools/common/cursor.h"
#include "tools/common/unwind/machine.h"

/* A table's bytes, in the file's byte order, and its address. Zeroed, it is absent. */
struct op_section {
	struct op_cursor bytes;
	uint64_t address;
};

/* Zeroed, it is an empty table. */
struct op_cfi_table {
	const struct op_machine *machine;
	struct op_section entries;
	bool is_eh_frame;

	/* The FDEs sorted by address: the linker's list in .eh_frame_hdr, or else our index. */
	struct op_cursor header_list;
	uint64_t header_address;
	struct op_cfi_index_entry *index;
	size_t count;
};

struct op_cie {
	struct op_cursor instructions;	/* they run before those of each FDE */
	uint64_t code_factor;		/* scales advances of the address */
	uint64_t data_factor;		/* scales offsets on the stack; two's complement */
	uint64_t return_register;	/* the one that stands for the return address */
	uint8_t address_encoding;
	bool has_augmentation_data;
	bool signal;			/* its functions return from signal handlers */
};

struct op_fde {
	struct op_cie cie;
	uint64_t start, size;		/* of the function */
	struct op_cursor instructions;
};

/* The address of .eh_frame according to its .eh_frame_hdr, or 0. */
uint64_t op_cfi_eh_frame_address(const struct op_machine *machine, struct op_section header);

/*
 * Both return false if there is no memory for the index, which takes 16 bytes for
 * each function. A usable @header, the .eh_frame_hdr, makes the index unnecessary.
 */
bool op_cfi_open_eh_frame(struct op_cfi_table *table, const struct op_machine *machine,
			  struct op_section entries, struct op_section header);
bool op_cfi_open_debug_frame(struct op_cfi_table *table, const struct op_machine *machine,
			     struct op_cursor entries);
void op_cfi_close(struct op_cfi_table *table);

/* Reads the FDE at @position, below table->count, in the order of addresses. False if damaged. */
bool op_cfi_fde_at(const struct op_cfi_table *table, size_t position, struct op_fde *fde);
/* Returns false if no intact FDE covers @address. */
bool op_cfi_find(const struct op_cfi_table *table, uint64_t address, struct op_fde *fde);
/* Reads a code address from @bytes, which lie within the table, in the CIE's encoding. */
uint64_t op_cfi_read_address(const struct op_cfi_table *table, const struct op_cie *cie,
			     struct op_cursor *bytes);

#endif /* OPROFILE_COMMON_UNWIND_CFI_TABLE_H */
