// SPDX-License-Identifier: GPL-2.0
/* Follows the entries of PT_DYNAMIC to the symbols, their names and the PLT's relocations. */
#include "tools/lib/elf/dynamic_segment.h"

#include "tools/lib/base/util.h"

struct tags {
	uint64_t values[DT_NUM];
	uint64_t gnu_hash;
};

static struct tags read_tags(Elf *elf)
{
	struct tags tags = {};
	Elf_Data *data = NULL;
	GElf_Phdr segment;
	GElf_Dyn entry;

	for (int i = 0; !data && gelf_getphdr(elf, i, &segment); i++) {
		if (segment.p_type == PT_DYNAMIC)
			data = elf_getdata_rawchunk(elf, (int64_t)segment.p_offset,
						    segment.p_filesz, ELF_T_DYN);
	}
	for (int i = 0; data && gelf_getdyn(data, i, &entry) && entry.d_tag != DT_NULL; i++) {
		if (entry.d_tag == DT_GNU_HASH)
			tags.gnu_hash = entry.d_un.d_val;
		else if (entry.d_tag > 0 && entry.d_tag < DT_NUM)
			tags.values[entry.d_tag] = entry.d_un.d_val;
	}
	return tags;
}

/* Returns -1 if @vaddr is 0, which marks an absent table, or if no segment holds it. */
static int64_t offset_of(Elf *elf, uint64_t vaddr)
{
	GElf_Phdr segment;

	for (int i = 0; vaddr && gelf_getphdr(elf, i, &segment); i++) {
		if (segment.p_type == PT_LOAD && vaddr - segment.p_vaddr < segment.p_filesz)
			return (int64_t)(vaddr - segment.p_vaddr + segment.p_offset);
	}
	return -1;
}

static struct op_cursor bytes_from(Elf *elf, uint64_t vaddr, bool swap)
{
	size_t size = 0;
	const char *data = elf_rawfile(elf, &size);
	struct op_cursor bytes = op_cursor(data, size, swap);

	op_take(&bytes, offset_of(elf, vaddr));
	return bytes;
}

static Elf_Data *table_at(Elf *elf, uint64_t vaddr, uint64_t size, Elf_Type type)
{
	int64_t offset = offset_of(elf, vaddr);

	return offset < 0 || !size ? NULL : elf_getdata_rawchunk(elf, offset, size, type);
}

/*
 * No entry gives the number of symbols, but a hash table implies it. In GNU's, the last
 * symbol ends the chain of the highest bucket, and is marked by bit 0.
 */
static uint64_t count_in_gnu_hash(struct op_cursor table, size_t word)
{
	uint64_t buckets = op_u32(&table), unhashed = op_u32(&table), filter = op_u32(&table);
	uint64_t last = 0;

	op_take(&table, sizeof(uint32_t) + filter * word);
	while (buckets-- && !table.failed)
		last = op_max(last, op_u32(&table));
	if (last < unhashed)
		return unhashed;
	op_take(&table, (last - unhashed) * sizeof(uint32_t));
	while (!(op_u32(&table) & 1) && !table.failed)
		last++;
	return table.failed ? 0 : last + 1;
}

static uint64_t count_symbols(Elf *elf, const struct tags *tags, bool swap)
{
	struct op_cursor table = bytes_from(elf, tags->values[DT_HASH], swap);

	if (!table.left)
		return count_in_gnu_hash(bytes_from(elf, tags->gnu_hash, swap),
					 gelf_fsize(elf, ELF_T_ADDR, 1, EV_CURRENT));
	/* The System V table starts with the numbers of buckets and of symbols. */
	op_u32(&table);
	return op_u32(&table);
}

struct op_dynamic op_dynamic_read(Elf *elf, bool swap)
{
	struct tags tags = read_tags(elf);
	const uint64_t *values = tags.values;
	uint64_t size = count_symbols(elf, &tags, swap) * gelf_fsize(elf, ELF_T_SYM, 1, EV_CURRENT);

	return (struct op_dynamic){
		.symbols = table_at(elf, values[DT_SYMTAB], size, ELF_T_SYM),
		.plt_relocations = table_at(elf, values[DT_JMPREL], values[DT_PLTRELSZ],
					    values[DT_PLTREL] == DT_RELA ? ELF_T_RELA : ELF_T_REL),
		.strings = bytes_from(elf, values[DT_STRTAB], swap),
		.got = values[DT_PLTGOT],
	};
}

const char *op_dynamic_name(const struct op_dynamic *dynamic, const GElf_Sym *symbol)
{
	struct op_cursor strings = dynamic->strings;

	op_take(&strings, symbol->st_name);
	return op_string(&strings);
}
