// SPDX-License-Identifier: GPL-2.0
/*
 * Identifies the files of tasks in a chroot or a container. Their paths mean other files to
 * the recorder, and their links in /proc vanish when they exit, which may take only a
 * millisecond. So the build id is read here, from the page cache: whoever maps an ELF file
 * has just read its headers, and linkers put the id's note right behind those.
 */
#include <linux/elf.h>
#include <linux/fs_struct.h>
#include <linux/highmem.h>
#include <linux/mman.h>
#include <linux/pagemap.h>
#include <linux/pid.h>
#include <linux/sched.h>

#include "driver/kernel/compat.h"
#include "driver/record/other_root.h"
#include "driver/uapi/build_id_note.h"

/* Only compared, never followed, so no reference is held. */
static struct path recorder_root;

void op_other_root_begin(void)
{
	recorder_root = current->fs->root;
}

bool op_has_other_root(void)
{
	return current->fs && !path_equal(&current->fs->root, &recorder_root);
}

/* Returns false if the program header does not exist, or lies beyond the first page. */
static bool read_segment(const void *page, unsigned int index, Elf64_Phdr *segment)
{
	const Elf64_Ehdr *header64 = page;
	const Elf32_Ehdr *header32 = page;
	bool wide = header64->e_ident[EI_CLASS] == ELFCLASS64;
	size_t size = wide ? sizeof(Elf64_Phdr) : sizeof(Elf32_Phdr);
	u64 at = (wide ? READ_ONCE(header64->e_phoff) : READ_ONCE(header32->e_phoff)) +
		 (u64)index * size;
	Elf32_Phdr narrow;

	if (index >= (wide ? header64->e_phnum : header32->e_phnum) || at > PAGE_SIZE - size)
		return false;
	if (wide) {
		memcpy(segment, page + at, sizeof(*segment));
		return true;
	}
	memcpy(&narrow, page + at, sizeof(narrow));
	segment->p_type = narrow.p_type;
	segment->p_offset = narrow.p_offset;
	segment->p_filesz = narrow.p_filesz;
	return true;
}

/* The file's owner can change the page at any time, so every offset is copied, then checked. */
static size_t copy_build_id(const void *page, u8 *id)
{
	Elf64_Phdr segment;
	unsigned int i;
	const u8 *found;
	size_t size;

	if (memcmp(page, ELFMAG, SELFMAG))
		return 0;
	for (i = 0; read_segment(page, i, &segment); i++) {
		barrier();
		if (segment.p_type != PT_NOTE || segment.p_offset >= PAGE_SIZE)
			continue;
		size = min_t(u64, segment.p_filesz, PAGE_SIZE - segment.p_offset);
		found = op_find_build_id(page + segment.p_offset, size, false, &size);
		if (found) {
			size = min_t(size_t, size, OP_BUILD_ID_MAX);
			memcpy(id, found, size);
			return size;
		}
	}
	return 0;
}

void op_other_root_add_build_id(struct op_mapping *mapping, struct file *file, u8 *id)
{
	op_folio_t *folio;
	void *page;

	/* Programs are mapped privately. Shared pages may be secret memory, which faults. */
	if (mapping->flags & MAP_SHARED)
		return;
	folio = op_filemap_get_folio(file->f_mapping, 0);
	if (IS_ERR_OR_NULL(folio))
		return;
	if (op_folio_test_uptodate(folio)) {
		page = op_kmap_folio(folio);
		mapping->build_id = id;
		mapping->build_id_size = copy_build_id(page, id);
		op_kunmap(page);
	}
	op_folio_put(folio);
}

/*
 * A JIT compiler writes the names of its code to its own /tmp, under its own pid, and the
 * recorder can find both only while the process lives. Some compilers map memory all the
 * time, so the same process is not urgent twice in a row.
 */
bool op_other_root_is_urgent(const struct op_mapping *mapping)
{
	static pid_t last;

	if ((!mapping->other_root && !current->thread_pid->level) ||
	    READ_ONCE(last) == current->tgid || strcmp(mapping->name, "//anon"))
		return false;
	WRITE_ONCE(last, current->tgid);
	return true;
}
