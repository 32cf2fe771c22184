// SPDX-License-Identifier: GPL-2.0
/*
 * Finds the symbols of modules and BPF programs, in kallsyms or .ko files.
 *
 * This code comes and goes, and kallsyms shows only the moment when it was copied. So the
 * recording's maps say what was at an address, and kallsyms only names offsets in that.
 */
#include "tools/lib/symbols/module_symbols.h"

#include <stdlib.h>

#include "tools/lib/symbols/image_files.h"
#include "tools/lib/symbols/kernel_symbols.h"

/* One symbol covers the code. If the recorder had to shorten its name, kallsyms has the rest. */
static void load_generated(struct op_images *images, struct op_image *image)
{
	const struct op_kallsyms_entry *entry = NULL;
	const char *name = image->path;

	if (image->has_partial_name)
		entry = op_kallsyms_find(op_kernel_kallsyms(images), image->text.start);
	if (entry && entry->address == image->text.start && op_starts_with(entry->name, name))
		name = entry->name;
	op_push(&image->symtab.symbols) = (struct op_symbol){ .size = UINT32_MAX, .raw_name = name };
	image->state = OP_IMAGE_VERIFIED;
}

/* If the anchor differs, kallsyms is from another boot, when modules were at other addresses. */
static bool is_of_this_boot(const struct op_kallsyms *kallsyms, const struct op_image *kernel,
			    uint64_t anchor_address)
{
	return !anchor_address ||
	       anchor_address == (op_kallsyms_address(kallsyms, kernel->anchor) & ~1ULL);
}

/* Returns NULL, or why the symbols that kallsyms has for the module cannot be used. */
static const char *use_kallsyms(struct op_images *images, struct op_image *image)
{
	const struct op_kallsyms *kallsyms = op_kernel_kallsyms(images);
	const struct op_kallsyms_module *listed = op_kallsyms_module(kallsyms, image->name);
	bool is_this_boot = is_of_this_boot(kallsyms, images->kernel, images->kernel->anchor_address);
	struct op_range text;

	if (!listed)
		return NULL;
	if (listed->was_reloaded)
		return "it was reloaded while kallsyms was copied";
	if (listed->build_id.size && image->build_id.size &&
	    !op_build_id_equal(&listed->build_id, &image->build_id))
		return "kallsyms lists another build of it";
	text = op_kallsyms_module_text(kallsyms, listed,
				       is_this_boot ? image->text : (struct op_range){});
	if (!text.end)
		return "kallsyms was copied while it was being loaded";
	op_kallsyms_add_symbols(kallsyms, listed, text, &image->symtab);
	image->kallsyms_start = image->symtab.symbols.count ? text.start : 0;
	return NULL;
}

void op_module_load(struct op_images *images, struct op_image *image)
{
	/* The kernel removes the symbols of init code from kallsyms along with the code. */
	bool is_init = op_ends_with(image->name, OP_MODULE_INIT_SUFFIX);
	const char *unusable, *mismatch;

	if (image->is_generated) {
		load_generated(images, image);
		return;
	}
	if (op_image_read_embedded(images, image))
		return;
	image->embedded = NULL;
	unusable = use_kallsyms(images, image);
	if (image->symtab.symbols.count) {
		image->state = OP_IMAGE_VERIFIED;
		return;
	}
	mismatch = op_image_read_files(images, image, op_image_file_path(images, image), NULL);
	if (!image->binary && !image->debug)
		op_notify(images->recording, OP_NOTICE_INPUT,
			  "no symbols for the module %s: %s; name them with %s--image-path",
			  image->name, mismatch ?: unusable ?: "not found",
			  is_init || unusable ? "" : "--kallsyms or ");
}

bool op_module_matches(struct op_images *images, const struct op_image *image,
		       const struct op_elf *file)
{
	struct op_symtab own = {};
	bool matches = true;

	op_elf_add_symbols(file, &own);
	for (size_t i = 0; i < own.symbols.count && matches; i++) {
		const struct op_symbol *symbol = &own.symbols.at[i];
		const struct op_symbol *loaded = op_symtab_find(&image->symtab, symbol->start);

		matches = symbol->size_is_limit || symbol->start >= OP_MODULE_INIT_OFFSET ||
			  (loaded && loaded->start == symbol->start);
	}
	op_symtab_free(&own);
	if (!matches)
		op_notify(images->recording, OP_NOTICE_INPUT,
			  "no source lines for %s: the functions of %s do not lie where kallsyms has them",
			  image->name, file->path);
	return matches;
}

void op_module_note_mapping(struct op_images *images, struct op_image *image,
			    const struct op_record *record)
{
	const struct op_mapping *mapping = &record->mapping;
	const struct op_kallsyms_module *listed;

	if (image->kind == OP_IMAGE_KERNEL) {
		images->kernel_map_time = record->time;
		return;
	}
	image->text.start = mapping->start;
	image->text.end = op_add_capped(mapping->start, mapping->length);
	/* Our recorder gives the modules that it finds loaded the time of the kernel's map. */
	if (record->event && record->event->backend && record->time == images->kernel_map_time)
		images->all_modules_are_mapped = true;
	listed = op_kallsyms_module(&images->kallsyms, image->name);
	if (listed && listed->was_used_unmapped)
		op_notify(images->recording, OP_NOTICE_INPUT,
			  "the samples of %s from before it was loaded may belong to other code at its address; record with operf or opcontrol, which tell them apart",
			  image->name);
}

/* kallsyms has no sizes, and between BPF programs lies code that it does not list. */
static bool may_name_bpf(struct op_images *images)
{
	const char *listed = op_recording_note(images->recording, OP_NOTE_LISTED);

	if (listed && !strcmp(listed, "bpf"))
		return false;
	op_notify(images->recording, OP_NOTICE_INPUT,
		  "the names in [bpf] may be wrong: the recording does not say where those programs end, or when they were loaded");
	return true;
}

struct op_image *op_module_find_unmapped(struct op_images *images, const struct op_image *kernel,
					 uint64_t anchor_address, uint64_t address)
{
	const struct op_kallsyms *kallsyms = op_kernel_kallsyms(images);
	const struct op_kallsyms_entry *entry = op_kallsyms_find(kallsyms, address);

	if (!entry || !entry->module || !is_of_this_boot(kallsyms, kernel, anchor_address))
		return NULL;
	if (entry->module->kind == OP_KALLSYMS_BPF && !may_name_bpf(images))
		return NULL;
	if (entry->module->kind == OP_KALLSYMS_LOADED && images->all_modules_are_mapped)
		return NULL;
	entry->module->was_used_unmapped = true;
	return op_images_module(images, entry->module->name);
}
