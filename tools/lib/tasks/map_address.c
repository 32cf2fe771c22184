// SPDX-License-Identifier: GPL-2.0
/* Translates addresses, by the rule for each kind of image. */
#include "tools/lib/tasks/map_address.h"

#include "tools/lib/symbols/image.h"

#define PAGE_OFFSET_MASK	0xfffULL

/*
 * For an image of which only a separate debug file was found. Its file offsets differ
 * from the binary's, so look for the executable segment that has the size of the map.
 */
static bool vaddr_by_size(const struct op_elf *debug, const struct op_map *map, uint64_t address,
			  uint64_t *vaddr)
{
	for (size_t i = 0; i < debug->segments.count; i++) {
		const GElf_Phdr *segment = &debug->segments.at[i];
		uint64_t start = segment->p_vaddr & ~PAGE_OFFSET_MASK;
		uint64_t end = (segment->p_vaddr + segment->p_memsz + PAGE_OFFSET_MASK) &
			       ~PAGE_OFFSET_MASK;

		if (segment->p_flags & PF_X && end - start == map->end - map->start) {
			*vaddr = address - map->start + start;
			return true;
		}
	}
	return false;
}

static uint64_t embedded_vaddr(const struct op_embedded_file *file, const struct op_map *map,
			       uint64_t address)
{
	uint64_t into = address - map->start;

	if (file->type == OP_EMBEDDED_SYMBOL_MAP)
		return address;
	if (file->type != OP_EMBEDDED_ELF && file->type != OP_EMBEDDED_MODULE)
		return into + map->pgoff;
	return file->lowest_vaddr + (file->has_offset ? into + map->pgoff - file->offset : into);
}

bool op_map_vaddr(const struct op_map *map, uint64_t address, uint64_t *vaddr)
{
	const struct op_image *image = map->image;

	*vaddr = address;
	if (image->kind == OP_IMAGE_KERNEL) {
		if (image->anchor_vaddr && map->pgoff)
			*vaddr += image->anchor_vaddr - map->pgoff;
		return true;
	}
	if (image->kind == OP_IMAGE_ANONYMOUS || map->prot & OP_PROT_JIT_SYMBOLS)
		return true;

	*vaddr = address - map->start + map->pgoff;
	/*
	 * The recorder copies its own vdso. If that is 64-bit, it does not describe
	 * the vdso of a 32-bit task.
	 */
	if (image->kind == OP_IMAGE_VDSO && image->binary && map->start <= UINT32_MAX &&
	    image->binary->header.e_ident[EI_CLASS] == ELFCLASS64)
		return false;
	if (image->binary && image->kind != OP_IMAGE_MODULE)
		return op_elf_offset_to_vaddr(image->binary, *vaddr, vaddr);
	if (image->embedded) {
		*vaddr = embedded_vaddr(image->embedded, map, address);
		return true;
	}
	if (image->kind == OP_IMAGE_MODULE)
		return true;
	return image->debug && vaddr_by_size(image->debug, map, address, vaddr);
}
