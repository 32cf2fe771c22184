// SPDX-License-Identifier: GPL-2.0
/* Reads an image's symbols from its ELF files, or from the recording. */
#include "tools/lib/symbols/image_files.h"

#include "tools/lib/base/file.h"
#include "tools/lib/elf/go_symbols.h"
#include "tools/lib/elf/plt.h"

#define DELETED	" (deleted)"

struct op_lookup op_image_lookup(struct op_images *images, const struct op_image *image,
				 const char *path, const char *first)
{
	struct op_recording *recording = images->recording;
	struct op_lookup lookup = {
		path, first, image->build_id, recording->arch, recording->os_release,
		.is_memfd = op_starts_with(image->path, OP_MEMFD_PREFIX),
	};
	const char *former = image->path + (lookup.is_memfd ? strlen(OP_MEMFD_PREFIX) : 0);

	if (op_ends_with(former, DELETED))
		lookup.former_path = op_intern_n(&recording->strings, former,
						 strlen(former) - strlen(DELETED));
	else if (lookup.is_memfd)
		lookup.former_path = former;
	return lookup;
}

const char *op_image_read_files(struct op_images *images, struct op_image *image,
				const char *path, const char *first)
{
	struct op_strings *strings = &images->recording->strings;
	struct op_lookup lookup = op_image_lookup(images, image, path, first);

	op_search_find(&images->search, &lookup);
	image->binary = lookup.binary;
	image->debug = lookup.debug;
	if (image->binary && !image->binary->has_symtab && !image->debug)
		image->debug = op_elf_open_mini_debug(image->binary);
	if (image->debug)
		op_elf_add_symbols(image->debug, &image->symtab);
	if (image->binary) {
		op_elf_add_symbols(image->binary, &image->symtab);
		op_plt_add_symbols(image->binary, strings, &image->symtab);
		if (!(image->debug ?: image->binary)->has_symtab)
			op_go_add_symbols(image->binary, &image->symtab);
	}
	if (image->binary || image->debug)
		image->state = image->build_id.size ? OP_IMAGE_VERIFIED : OP_IMAGE_UNVERIFIED;
	else
		image->state = lookup.mismatch ? OP_IMAGE_MISMATCHED : OP_IMAGE_MISSING;
	return lookup.mismatch ? op_intern_owned(strings, lookup.mismatch) : NULL;
}

bool op_image_read_embedded(struct op_images *images, struct op_image *image)
{
	const struct op_embedded_file *file =
		op_hash_get(&images->embedded, (uintptr_t)image->path);

	image->embedded = file;
	if (!file || !file->symtab.symbols.count)
		return false;
	for (size_t i = 0; i < file->symtab.symbols.count; i++)
		op_push(&image->symtab.symbols) = file->symtab.symbols.at[i];
	if (image->state != OP_IMAGE_UNVERIFIED)
		image->state = OP_IMAGE_VERIFIED;
	return true;
}

char *op_read_symbol_text(struct op_images *images, const char *path)
{
	struct op_contents text = op_read_text(path, OP_MAX_TEXT_MIB);

	if (!text.data && !text.missing)
		op_notify(images->recording, OP_NOTICE_INPUT, "%s is not used: %s", path,
			  text.problem);
	return text.data;
}

const char *op_image_file_path(struct op_images *images, const struct op_image *image)
{
	struct op_strings *strings = &images->recording->strings;
	const char *name = image->name;
	size_t length = strlen(image->path);

	if (image->kind == OP_IMAGE_MODULE && image->path[0] == '[')
		return op_intern_owned(strings,
				       op_format("%.*s.ko", (int)strcspn(name + 1, ".]"), name + 1));
	/*
	 * The path of a deleted file may now name another build. So drop the suffix, and
	 * let the search try that path on this machine, only if there is a build id to check.
	 */
	if (image->build_id.size && op_ends_with(image->path, DELETED))
		length -= strlen(DELETED);
	return op_intern_n(strings, image->path, length);
}
