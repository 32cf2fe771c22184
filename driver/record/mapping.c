// SPDX-License-Identifier: GPL-2.0
/* Describes VMAs and the kernel's own text for MMAP2 records. */
#include <linux/mm.h>
#include <linux/mman.h>
#include <linux/sched.h>
#include <linux/slab.h>

#include "driver/kernel/compat.h"
#include "driver/kernel/kernel_file.h"
#include "driver/kernel/memory.h"
#include "driver/record/mapping.h"
#include "driver/run/arch.h"
#include "driver/uapi/build_id_note.h"

static bool read_only_wanted;
static u8 kernel_build_id[OP_BUILD_ID_MAX], kernel_build_id_size;

void op_want_read_only_mappings(bool wanted)
{
	read_only_wanted = wanted;
}

/*
 * Code is always wanted. With stack copies, read-only file mappings are too: linkers put
 * unwind tables in a segment apart from the code, and perf finds them only through its
 * mapping.
 */
bool op_vma_is_wanted(const struct vm_area_struct *vma)
{
	return vma->vm_flags & VM_EXEC ||
	       (read_only_wanted && vma->vm_file &&
		(vma->vm_flags & (VM_READ | VM_WRITE | VM_MAYSHARE)) == VM_READ);
}

static void describe_file(struct op_mapping *mapping, struct file *file)
{
	const struct inode *inode = op_file_inode(file);

	mapping->major = MAJOR(inode->i_sb->s_dev);
	mapping->minor = MINOR(inode->i_sb->s_dev);
	mapping->inode = inode->i_ino;
	mapping->generation = inode->i_generation;
}

void op_describe_vma(struct op_mapping *mapping, struct vm_area_struct *vma)
{
	mapping->start = vma->vm_start;
	mapping->length = vma->vm_end - vma->vm_start;
	mapping->pgoff = (u64)vma->vm_pgoff << PAGE_SHIFT;
	mapping->prot = (vma->vm_flags & VM_EXEC ? PROT_EXEC : 0) |
			(vma->vm_flags & VM_READ ? PROT_READ : 0) |
			(vma->vm_flags & VM_WRITE ? PROT_WRITE : 0);
	mapping->flags = vma->vm_flags & VM_MAYSHARE ? MAP_SHARED : MAP_PRIVATE;
	if (vma->vm_file)
		return describe_file(mapping, vma->vm_file);
	if (vma->vm_ops && vma->vm_ops->name)
		mapping->name = vma->vm_ops->name(vma);
	if (!mapping->name)
		mapping->name = "//anon";
}

static void describe_text(struct op_mapping *mapping, const char *name, unsigned long start,
			  unsigned long length)
{
	*mapping = (struct op_mapping){
		.name = name,
		.start = start,
		.length = length,
		.prot = PROT_READ | PROT_EXEC,
	};
}

bool op_describe_gate(struct op_mapping *mapping)
{
	describe_text(mapping, op_arch.gate_name, op_arch.gate_start, PAGE_SIZE);
	return op_arch.gate_name;
}

static void keep_kernel_build_id(const char *notes, size_t size)
{
	size_t id_size;
	const u8 *id = op_find_build_id(notes, size, false, &id_size);

	if (id && id_size <= sizeof(kernel_build_id)) {
		memcpy(kernel_build_id, id, id_size);
		kernel_build_id_size = id_size;
	}
}

/*
 * Reads the kernel's build id. Its ELF notes are not exported to modules, so they come
 * from sysfs. This must happen at load: a suspend takes sysfs locks and then the control
 * mutex, so reading sysfs during a start could deadlock.
 */
int op_mapping_init(void)
{
	char *notes = kmalloc(PAGE_SIZE, OP_GFP);
	ssize_t size;

	if (!notes)
		return -ENOMEM;
	size = op_read_kernel_file("sysfs", "kernel/notes", notes, PAGE_SIZE);
	if (size > 0)
		keep_kernel_build_id(notes, size);
	kfree(notes);
	return size == -ENOMEM ? size : 0;
}

/*
 * A reader needs the address of one known symbol to tell where the kernel was loaded.
 * perf uses _text, which is not exported, so we use schedule().
 */
void op_describe_kernel(struct op_mapping *mapping)
{
	describe_text(mapping, OP_KERNEL_MAP_PREFIX "schedule", op_arch.text_start,
		      op_arch.text_end - op_arch.text_start);
	mapping->pgoff = op_arch_function_address((void *)schedule);
	mapping->build_id = kernel_build_id;
	mapping->build_id_size = kernel_build_id_size;
}
