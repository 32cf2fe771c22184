// SPDX-License-Identifier: GPL-2.0
/*
 * Parses and searches the entries of .eh_frame and .debug_frame. The formats are in
 * section 6.4 of DWARF 5, and in "Exception Frames" of the Linux Standard Base.
 */
#include "tools/common/unwind/cfi_table.h"

#include <stdlib.h>

#include "tools/common/unwind/frame_state.h"
#include "tools/common/unwind/leb128.h"

#define LENGTH_64_BIT		0xffffffff
#define MAX_AUGMENTATION	8
#define HEADER_VERSION		1
/* An item of the header's list is a function's address and its FDE's, four bytes each. */
#define HEADER_ITEM_SIZE	8

/* How a pointer is encoded (DW_EH_PE_*): a format, and what the number is relative to. */
enum {
	FORMAT_WORD = 0x00,
	FORMAT_ULEB128,
	FORMAT_U16,
	FORMAT_U32,
	FORMAT_U64,
	FORMAT_SLEB128 = 0x09,
	FORMAT_S16,
	FORMAT_S32,
	FORMAT_S64,
	FORMAT_MASK = 0x0f,
	RELATIVE_TO_FIELD = 0x10,
	RELATIVE_TO_HEADER = 0x30,
};

struct op_cfi_index_entry {
	uint64_t start;		/* of the function */
	size_t offset;		/* of its FDE in the table */
};

/* What CIEs and FDEs both begin with. */
struct entry {
	struct op_cursor body;
	bool is_cie;
	uint64_t cie_offset;	/* in an FDE */
};

static uint64_t read_number(const struct op_machine *machine, struct op_cursor *bytes,
			    unsigned int encoding)
{
	switch (encoding & FORMAT_MASK) {
	case FORMAT_WORD:
		return machine->word == 8 ? op_u64(bytes) : op_u32(bytes);
	case FORMAT_ULEB128:
		return op_uleb128(bytes);
	case FORMAT_SLEB128:
		return op_sleb128(bytes);
	case FORMAT_U16:
		return op_u16(bytes);
	case FORMAT_S16:
		return (int16_t)op_u16(bytes);
	case FORMAT_U32:
		return op_u32(bytes);
	case FORMAT_S32:
		return (int32_t)op_u32(bytes);
	case FORMAT_U64:
	case FORMAT_S64:
		return op_u64(bytes);
	default:
		bytes->failed = true;
		return 0;
	}
}

/* @bytes lie within @section. Linkers use no other bases for addresses than these two. */
static uint64_t read_pointer(const struct op_machine *machine, const struct op_section *section,
			     struct op_cursor *bytes, unsigned int encoding)
{
	unsigned int relative_to = encoding & ~FORMAT_MASK;
	uint64_t base = 0;

	if (relative_to == RELATIVE_TO_FIELD && !bytes->failed)
		base = section->address + (bytes->at - section->bytes.at);
	else if (relative_to)
		bytes->failed = true;
	return op_wrap_to_word(machine, base + read_number(machine, bytes, encoding));
}

uint64_t op_cfi_read_address(const struct op_cfi_table *table, const struct op_cie *cie,
			     struct op_cursor *bytes)
{
	return read_pointer(table->machine, &table->entries, bytes, cie->address_encoding);
}

static struct op_cursor bytes_at(const struct op_cfi_table *table, uint64_t offset)
{
	struct op_cursor bytes = table->entries.bytes;

	op_take(&bytes, offset);
	return bytes;
}

/* Takes the next entry from @bytes. Returns false at the table's end, or at a damaged length. */
static bool take_entry(const struct op_cfi_table *table, struct op_cursor *bytes,
		       struct entry *entry)
{
	uint64_t length = op_u32(bytes), id, id_offset;
	bool is_64_bit = length == LENGTH_64_BIT;

	if (is_64_bit)
		length = op_u64(bytes);
	id_offset = table->entries.bytes.left - bytes->left;
	entry->body = op_take_cursor(bytes, length);
	id = is_64_bit ? op_u64(&entry->body) : op_u32(&entry->body);
	if (table->is_eh_frame) {
		entry->is_cie = !id;
		entry->cie_offset = id_offset - id;
	} else {
		entry->is_cie = id == (is_64_bit ? UINT64_MAX : UINT32_MAX);
		entry->cie_offset = id;
	}
	return !bytes->failed && !entry->body.failed;
}

/* Each letter of a CIE's augmentation string announces a property, or a field of @data. */
static bool read_augmentation(const struct op_machine *machine, const char *letters,
			      struct op_cursor data, struct op_cie *cie)
{
	for (; *letters; letters++) {
		switch (*letters) {
		case 'R':
			cie->address_encoding = op_u8(&data);
			break;
		case 'S':
			cie->signal = true;
			break;
		/* These two serve C++ exceptions, and only have to be skipped. */
		case 'L':
			op_u8(&data);
			break;
		case 'P':
			read_number(machine, &data, op_u8(&data));
			break;
		default:
			/* The size of an unknown field is unknown too, so ignore the rest. */
			return !data.failed;
		}
	}
	return !data.failed;
}

static bool read_cie(const struct op_cfi_table *table, uint64_t offset, struct op_cie *cie)
{
	struct op_cursor bytes = bytes_at(table, offset), data = {};
	char letters[MAX_AUGMENTATION + 1];
	unsigned int version, count = 0;
	struct entry entry;

	if (!take_entry(table, &bytes, &entry) || !entry.is_cie)
		return false;
	bytes = entry.body;
	version = op_u8(&bytes);
	if (version != 1 && version != 3 && version != 4)
		return false;
	while ((letters[count] = (char)op_u8(&bytes))) {
		if (++count > MAX_AUGMENTATION)
			return false;
	}
	/* Version 4 gives the sizes of an address and of a segment selector. */
	if (version == 4 && (op_u8(&bytes) != table->machine->word || op_u8(&bytes)))
		return false;
	*cie = (struct op_cie){ .has_augmentation_data = letters[0] == 'z' };
	cie->code_factor = op_uleb128(&bytes);
	cie->data_factor = op_sleb128(&bytes);
	cie->return_register = version == 1 ? op_u8(&bytes) : op_uleb128(&bytes);
	if (cie->has_augmentation_data)
		data = op_take_cursor(&bytes, op_uleb128(&bytes));
	cie->instructions = bytes;
	return !bytes.failed &&
	       read_augmentation(table->machine, letters + cie->has_augmentation_data, data, cie);
}

static bool read_fde(const struct op_cfi_table *table, const struct entry *entry,
		     struct op_fde *fde)
{
	struct op_cursor bytes = entry->body;

	if (entry->is_cie || !read_cie(table, entry->cie_offset, &fde->cie))
		return false;
	fde->start = op_cfi_read_address(table, &fde->cie, &bytes);
	fde->size = read_number(table->machine, &bytes, fde->cie.address_encoding);
	if (fde->cie.has_augmentation_data)
		op_take(&bytes, op_uleb128(&bytes));
	fde->instructions = bytes;
	return !bytes.failed;
}

/* A search takes the last match, so of two FDEs for one function the earlier sorts last. */
static int compare_index_entries(const void *left, const void *right)
{
	const struct op_cfi_index_entry *a = left, *b = right;

	if (a->start != b->start)
		return a->start < b->start ? -1 : 1;
	return (a->offset < b->offset) - (a->offset > b->offset);
}

static bool build_index(struct op_cfi_table *table)
{
	struct op_cursor bytes = table->entries.bytes;
	size_t entries = 0;
	struct entry entry;
	struct op_fde fde;

	while (take_entry(table, &bytes, &entry))
		entries++;
	if (!entries)
		return true;
	table->index = calloc(entries, sizeof(*table->index));
	if (!table->index)
		return false;
	bytes = table->entries.bytes;
	while (entries--) {
		size_t offset = table->entries.bytes.left - bytes.left;

		/* A function that the linker discarded leaves an FDE for address 0 behind. */
		if (take_entry(table, &bytes, &entry) && read_fde(table, &entry, &fde) &&
		    fde.start && fde.size)
			table->index[table->count++] =
				(struct op_cfi_index_entry){ fde.start, offset };
	}
	qsort(table->index, table->count, sizeof(*table->index), compare_index_entries);
	return true;
}

/* Returns the address of .eh_frame, or 0. Leaves @list empty unless it can be searched. */
static uint64_t read_header(const struct op_machine *machine, const struct op_section *header,
			    struct op_cursor *list)
{
	struct op_cursor bytes = header->bytes;
	unsigned int version = op_u8(&bytes), address_encoding = op_u8(&bytes);
	unsigned int count_encoding = op_u8(&bytes), list_encoding = op_u8(&bytes);
	uint64_t address = read_pointer(machine, header, &bytes, address_encoding), count;

	*list = (struct op_cursor){};
	if (version != HEADER_VERSION || bytes.failed)
		return 0;
	count = read_pointer(machine, header, &bytes, count_encoding);
	if (!bytes.failed && list_encoding == (RELATIVE_TO_HEADER | FORMAT_S32) &&
	    count <= bytes.left / HEADER_ITEM_SIZE)
		*list = op_take_cursor(&bytes, count * HEADER_ITEM_SIZE);
	return address;
}

uint64_t op_cfi_eh_frame_address(const struct op_machine *machine, struct op_section header)
{
	struct op_cursor list;

	return read_header(machine, &header, &list);
}

bool op_cfi_open_eh_frame(struct op_cfi_table *table, const struct op_machine *machine,
			  struct op_section entries, struct op_section header)
{
	*table = (struct op_cfi_table){
		.machine = machine, .entries = entries, .is_eh_frame = true,
		.header_address = header.address,
	};
	read_header(machine, &header, &table->header_list);
	table->count = table->header_list.left / HEADER_ITEM_SIZE;
	return table->count || build_index(table);
}

bool op_cfi_open_debug_frame(struct op_cfi_table *table, const struct op_machine *machine,
			     struct op_cursor entries)
{
	*table = (struct op_cfi_table){ .machine = machine, .entries.bytes = entries };
	return build_index(table);
}

void op_cfi_close(struct op_cfi_table *table)
{
	free(table->index);
	*table = (struct op_cfi_table){};
}

/* The FDE at @position in the order of addresses. */
static struct op_cfi_index_entry sorted_entry(const struct op_cfi_table *table, size_t position)
{
	struct op_cursor item = table->header_list;
	uint64_t start, fde;

	if (table->index)
		return table->index[position];
	op_take(&item, (uint64_t)position * HEADER_ITEM_SIZE);
	start = table->header_address + (int32_t)op_u32(&item);
	fde = table->header_address + (int32_t)op_u32(&item);
	return (struct op_cfi_index_entry){
		op_wrap_to_word(table->machine, start), fde - table->entries.address,
	};
}

bool op_cfi_fde_at(const struct op_cfi_table *table, size_t position, struct op_fde *fde)
{
	struct op_cursor bytes = bytes_at(table, sorted_entry(table, position).offset);
	struct entry entry;

	return take_entry(table, &bytes, &entry) && read_fde(table, &entry, fde);
}

bool op_cfi_find(const struct op_cfi_table *table, uint64_t address, struct op_fde *fde)
{
	size_t low = 0, high = table->count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (sorted_entry(table, middle).start <= address)
			low = middle + 1;
		else
			high = middle;
	}
	return low && op_cfi_fde_at(table, low - 1, fde) &&
	       address >= fde->start && address - fde->start < fde->size;
}
