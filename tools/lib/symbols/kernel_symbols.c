// SPDX-License-Identifier: GPL-2.0
/*
 * Finds the symbols of the kernel, in kallsyms or vmlinux.
 *
 * KASLR moves the kernel at each boot. The kernel's map therefore records the run-time
 * address of one symbol, the anchor. Comparing that with the anchor's address in a
 * symbol table gives the shift for the whole table.
 */
#include "tools/lib/symbols/kernel_symbols.h"

#include <stdlib.h>

#include "tools/lib/symbols/image_files.h"

/*
 * The address bits that KASLR keeps, since it moves the kernel by whole pages. Bit 0
 * is left out because it marks Thumb code.
 */
#define OFFSET_IN_PAGE	0xffeULL

static bool is_running_here(const struct op_image *kernel)
{
	struct op_build_id running = op_running_kernel_build_id();

	return running.size && op_build_id_equal(&running, &kernel->build_id);
}

/*
 * Whether a symbol table with the anchor at @anchor_vaddr can be that of the recorded
 * kernel.
 */
static bool is_anchored(const struct op_image *kernel, uint64_t anchor_vaddr)
{
	return !kernel->anchor_address ||
	       (anchor_vaddr && !((anchor_vaddr ^ kernel->anchor_address) & OFFSET_IN_PAGE));
}

/* Adopts @text as kallsyms if it fits the recorded kernel. Takes ownership; it may be NULL. */
static bool use_kallsyms(struct op_images *images, const char *name, char *text)
{
	struct op_kallsyms *kallsyms = &images->kallsyms;
	const struct op_image *kernel = images->kernel;

	if (!text)
		return false;
	op_kallsyms_parse(kallsyms, text);
	if (!kallsyms->entries.count) {
		op_notify(images->recording, OP_NOTICE_INPUT,
			  "%s has no addresses; copy /proc/kallsyms as root, with kernel.kptr_restrict below 2",
			  name);
	} else if (!is_anchored(kernel, op_kallsyms_address(kallsyms, kernel->anchor))) {
		op_notify(images->recording, OP_NOTICE_INPUT,
			  "%s is not used: it is of another kernel, as the address of %s shows",
			  name, kernel->anchor);
	} else {
		images->kallsyms_name = op_intern(&images->recording->strings, name);
		return true;
	}
	op_kallsyms_free(kallsyms);
	return false;
}

static bool use_kallsyms_file(struct op_images *images, const char *path)
{
	return path && use_kallsyms(images, path, op_read_symbol_text(images, path));
}

const struct op_kallsyms *op_kernel_kallsyms(struct op_images *images)
{
	const struct op_paths *paths = &images->search.paths;
	const char *embedded = images->recording->kallsyms;
	char *copy = NULL;

	if (images->kallsyms_name)
		return &images->kallsyms;
	images->kallsyms_name = "";
	if (paths->recording_dir)
		copy = op_format("%s/" OP_KALLSYMS_FILE, paths->recording_dir);
	if (!use_kallsyms_file(images, paths->kallsyms) &&
	    !use_kallsyms(images, "the recording's kallsyms",
			  embedded ? op_format("%s", embedded) : NULL) &&
	    !use_kallsyms_file(images, copy) && is_running_here(images->kernel))
		use_kallsyms_file(images, "/proc/kallsyms");
	free(copy);
	return &images->kallsyms;
}

static void drop_files(struct op_image *image)
{
	op_symtab_free(&image->symtab);
	op_elf_close(image->binary);
	op_elf_close(image->debug);
	image->binary = NULL;
	image->debug = NULL;
}

/* Takes the kernel's symbols from the vmlinux at @path; for NULL, searches for one. */
static bool use_vmlinux(struct op_images *images, struct op_image *image, const char *path)
{
	const char *mismatch = op_image_read_files(images, image, path ? NULL : "vmlinux", path);
	const struct op_elf *file = image->debug ?: image->binary;
	uint64_t anchor;

	if (!file) {
		if (mismatch || path)
			op_notify(images->recording, OP_NOTICE_INPUT, "vmlinux is not used: %s%s",
				  mismatch ?: path, mismatch ? "" : " is not an ELF file");
		return false;
	}
	anchor = op_elf_symbol_value(file, image->anchor);
	if (file->has_symtab && is_anchored(image, anchor)) {
		image->anchor_vaddr = anchor & ~1ULL;
		return true;
	}
	op_notify(images->recording, OP_NOTICE_INPUT,
		  "%s is not used: it is stripped, or of another kernel", file->path);
	drop_files(image);
	image->state = OP_IMAGE_MISMATCHED;
	return false;
}

static bool use_kallsyms_symbols(struct op_images *images, struct op_image *image)
{
	const struct op_kallsyms *kallsyms = op_kernel_kallsyms(images);
	uint64_t anchor = op_kallsyms_address(kallsyms, image->anchor);

	if (!kallsyms->entries.count || !is_anchored(image, anchor))
		return false;
	op_kallsyms_add_symbols(kallsyms, NULL, (struct op_range){ 0, UINT64_MAX }, &image->symtab);
	image->anchor_vaddr = anchor & ~1ULL;
	image->state = OP_IMAGE_VERIFIED;
	return true;
}

void op_kernel_load(struct op_images *images, struct op_image *image)
{
	const struct op_paths *paths = &images->search.paths;
	const char *noted = op_recording_note(images->recording, OP_NOTE_VMLINUX);

	if (paths->vmlinux && use_vmlinux(images, image, paths->vmlinux))
		return;
	if (!paths->kallsyms && op_image_read_embedded(images, image))
		return;
	if (noted && image->build_id.size && !paths->kallsyms) {
		char *path = op_format("%s%s", paths->root ?: "", noted);
		struct op_elf *file = op_elf_open(path);
		bool used = file && use_vmlinux(images, image, path);

		op_elf_close(file);
		free(path);
		if (used)
			return;
	}
	if (use_kallsyms_symbols(images, image) || use_vmlinux(images, image, NULL))
		return;
	op_notify(images->recording, OP_NOTICE_INPUT,
		  "no symbols for the kernel; name them with --kallsyms or --vmlinux");
}
