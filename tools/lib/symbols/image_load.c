// SPDX-License-Identifier: GPL-2.0
/* Chooses how to load each kind of image, and reports what could not be found. */
#include "tools/lib/symbols/image_load.h"

#include <inttypes.h>
#include <stdlib.h>

#include "tools/lib/elf/extents.h"
#include "tools/lib/symbols/image_files.h"
#include "tools/lib/symbols/image_notices.h"
#include "tools/lib/symbols/kernel_symbols.h"
#include "tools/lib/symbols/module_symbols.h"

static void load_file(struct op_images *images, struct op_image *image)
{
	const char *mismatch =
		op_image_read_files(images, image, op_image_file_path(images, image), image->copy);

	if (op_image_read_embedded(images, image))
		return;
	if (op_build_id_is_lost(&image->build_id))
		op_notify(images->recording, OP_NOTICE_INPUT,
			  "no symbols for %s: build id mismatch, as it was replaced in the run before its id was read",
			  image->path);
	else if (image->state == OP_IMAGE_MISMATCHED)
		op_notify(images->recording, OP_NOTICE_INPUT,
			  "no symbols for %s: %s; name the right copy with --root or --image-path",
			  image->path, mismatch);
	else if (image->state == OP_IMAGE_MISSING)
		op_notify(images->recording, OP_NOTICE_INPUT,
			  "no symbols for %s: not found; name its place with --root or --image-path",
			  image->path);
	else if (!(image->debug ?: image->binary)->has_symtab)
		image->refusal = mismatch;
}

void op_image_lacked_name(struct op_images *images, struct op_image *image)
{
	size_t first_notice = images->recording->notices.count;

	if (image->refusal)
		op_notify(images->recording, OP_NOTICE_INPUT,
			  "%s is stripped, and another copy is not used: %s", image->path,
			  image->refusal);
	image->refusal = NULL;
	op_image_claim_notices(images, image, first_notice);
}

/* A memfd without a build id holds a JIT's code, unless the user has a file of its name. */
static void load_memfd(struct op_images *images, struct op_image *image)
{
	if (!op_starts_with(image->path, OP_MEMFD_PREFIX))
		return;
	op_image_read_files(images, image, image->path, NULL);
	if (!image->binary && !image->debug)
		return;
	image->kind = OP_IMAGE_FILE;
	image->name = op_basename(image->path);
}

static void load_vdso(struct op_images *images, struct op_image *image)
{
	const char *folder = images->search.paths.recording_dir;
	char *copy = folder ? op_format("%s/" OP_VDSO_FILE, folder) : NULL;

	op_image_read_files(images, image, OP_VDSO_FILE, copy);
	free(copy);
	if (op_image_read_embedded(images, image) || image->binary)
		return;
	op_notify(images->recording, OP_NOTICE_INPUT,
		  "no symbols for [vdso]: put a copy named " OP_VDSO_FILE " in a folder of --image-path");
}

void op_image_load(struct op_images *images, struct op_image *image)
{
	size_t first_notice = images->recording->notices.count;
	const struct op_build_id *listed;

	if (image->state != OP_IMAGE_UNLOADED)
		return;
	image->state = OP_IMAGE_MISSING;
	/* In pipe mode, the build id may have been recorded after the mapping. */
	listed = op_recording_build_id(images->recording, image->path);
	if (listed && !image->build_id.size)
		image->build_id = *listed;

	switch (image->kind) {
	case OP_IMAGE_FILE:
		load_file(images, image);
		break;
	case OP_IMAGE_VDSO:
		load_vdso(images, image);
		break;
	case OP_IMAGE_ANONYMOUS:
		/* Generated code has no symbols here; see op_jit_find(). */
		load_memfd(images, image);
		break;
	case OP_IMAGE_KERNEL:
		op_kernel_load(images, image);
		break;
	case OP_IMAGE_MODULE:
		op_module_load(images, image);
		break;
	default:
		op_image_read_embedded(images, image);
	}
	op_symtab_finish(&image->symtab);
	if (image->binary && image->kind != OP_IMAGE_MODULE)
		op_bound_sizeless_symbols(image->binary, &image->symtab);
	op_image_claim_notices(images, image, first_notice);
}

struct op_symbol *op_image_nameless_function(struct op_images *images, struct op_image *image,
					     uint64_t vaddr)
{
	struct op_symbol *function;

	if (!image->nameless_tried && image->binary && image->kind != OP_IMAGE_MODULE)
		op_find_nameless_functions(image->binary, &image->symtab, &image->nameless);
	image->nameless_tried = true;
	function = op_symtab_find(&image->nameless, vaddr);
	if (function && !function->raw_name)
		function->raw_name = op_intern_owned(&images->recording->strings,
						     op_format("%s@0x%" PRIx64, image->name,
							       function->start));
	return function;
}

const struct op_elf *op_image_code(struct op_images *images, struct op_image *image)
{
	struct op_lookup lookup;

	op_image_load(images, image);
	if (image->kind != OP_IMAGE_MODULE || image->binary || image->debug || image->code_tried)
		return image->binary;
	image->code_tried = true;
	lookup = op_image_lookup(images, image, op_image_file_path(images, image), NULL);
	op_search_find(&images->search, &lookup);
	image->binary = lookup.binary;
	image->debug = lookup.debug;
	if (image->binary && !image->build_id.size)
		op_notify(images->recording, OP_NOTICE_INPUT,
			  "unverified, as no build id was recorded: %s", image->binary->path);
	else if (!image->binary && lookup.mismatch)
		op_notify(images->recording, OP_NOTICE_INPUT, "no code for the module %s: %s",
			  image->name, lookup.mismatch);
	free(lookup.mismatch);
	return image->binary;
}

struct op_source *op_image_source(struct op_images *images, struct op_image *image)
{
	const struct op_elf *file;

	if (image->source_tried)
		return image->source;
	image->source_tried = true;
	op_image_code(images, image);
	file = image->debug && image->debug->has_dwarf ? image->debug : image->binary;
	if (file && (!image->kallsyms_start || op_module_matches(images, image, file)))
		image->source = op_source_open(file, op_image_file_path(images, image),
					       &images->search, images->recording);
	return image->source;
}
