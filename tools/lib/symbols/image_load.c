// SPDX-License-Identifier: GPL-2.0
/* Gives an image its files and symbols, and says what is missing. kernel.c has the kernel's. */
#include <stdlib.h>
#include <sys/utsname.h>

#include "tools/lib/base/file.h"
#include "tools/lib/symbols/image.h"

#define DELETED			" (deleted)"
#define MAX_UNVERIFIED_NAMED	12

const char *op_image_read_files(struct op_images *images, struct op_image *image,
				const char *path, const char *first)
{
	struct op_strings *strings = &images->recording->strings;
	struct op_lookup lookup = { path, first, image->build_id, images->recording->arch };

	op_search_find(&images->search, &lookup);
	image->binary = lookup.binary;
	image->debug = lookup.debug;
	if (image->binary && !image->binary->has_symtab && !image->debug)
		image->debug = op_elf_open_mini_debug(image->binary);
	if (image->debug)
		op_elf_add_symbols(image->debug, &image->symtab);
	if (image->binary) {
		op_elf_add_symbols(image->binary, &image->symtab);
		op_elf_add_plt(image->binary, strings, &image->symtab);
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
				       op_format("%.*s.ko", (int)strcspn(name + 1, "]"), name + 1));
	/* A file that was deleted may have been replaced, so only a build id can vouch for it. */
	if (image->build_id.size && op_ends_with(image->path, DELETED))
		length -= strlen(DELETED);
	return op_intern_n(strings, image->path, length);
}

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
	else if (mismatch && !(image->debug ?: image->binary)->has_symtab)
		op_notify(images->recording, OP_NOTICE_INPUT,
			  "%s is stripped, and another copy is not used: %s", image->path, mismatch);
}

static void load_vdso(struct op_images *images, struct op_image *image)
{
	const char *session = images->search.paths.session;
	char *copy = session ? op_format("%s/" OP_VDSO_FILE, session) : NULL;

	op_image_read_files(images, image, OP_VDSO_FILE, copy);
	free(copy);
	if (op_image_read_embedded(images, image) || image->binary)
		return;
	op_notify(images->recording, OP_NOTICE_INPUT,
		  "no symbols for [vdso]: put a copy named " OP_VDSO_FILE " in a folder of --image-path");
}

/* Lines of "START SIZE name". Code is reused, so the later of two lines wins. */
static bool read_jit_map(struct op_images *images, struct op_image *image, const char *prefix,
			 const char *folder)
{
	char *path = op_format("%s%s/perf-%u.map", prefix, folder, image->pid), *line;
	struct op_symbol symbol = { .rank = OP_RANK_RECORDED };
	char *text = op_read_symbol_text(images, path), *rest = text;

	free(path);
	if (!text)
		return false;
	while ((line = op_next_line(&rest))) {
		symbol.start = strtoull(line, &line, 16);
		symbol.size = strtoull(line, &line, 16);
		symbol.raw_name =
			op_intern(&images->recording->strings, line + strspn(line, " \t"));
		symbol.rank++;
		if (symbol.size && symbol.raw_name[0])
			op_push(&image->symtab.symbols) = symbol;
	}
	free(text);
	return true;
}

static bool was_recorded_here(const struct op_recording *recording)
{
	struct utsname here;

	return recording->hostname && !uname(&here) && !strcmp(here.nodename, recording->hostname);
}

static void load_anonymous(struct op_images *images, struct op_image *image)
{
	const struct op_search *search = &images->search;
	const char *root = search->paths.root;
	bool found =
		search->paths.session && read_jit_map(images, image, "", search->paths.session);

	for (size_t i = 0; !found && i < search->folders.count; i++)
		found = read_jit_map(images, image, "", search->folders.at[i]);
	if (!found && (root || was_recorded_here(images->recording)))
		found = read_jit_map(images, image, root ?: "", "/tmp");
	if (found)
		image->state = OP_IMAGE_VERIFIED;
}

void op_image_load(struct op_images *images, struct op_image *image)
{
	const struct op_build_id *listed;

	if (image->state != OP_IMAGE_UNLOADED)
		return;
	image->state = OP_IMAGE_MISSING;
	/* In a stream, the build id may have followed the mapping. */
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
		load_anonymous(images, image);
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
}

const struct op_elf *op_image_code(struct op_images *images, struct op_image *image)
{
	struct op_lookup lookup = { .arch = images->recording->arch };

	op_image_load(images, image);
	if (image->kind != OP_IMAGE_MODULE || image->binary || image->debug || image->code_tried)
		return image->binary;
	image->code_tried = true;
	lookup.path = op_image_file_path(images, image);
	lookup.build_id = image->build_id;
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
		image->source = op_source_open(file, &images->recording->strings);
	return image->source;
}

void op_images_finish(struct op_images *images)
{
	char *names = op_format("%s", "");
	size_t count = 0;

	for (size_t i = 0; i < images->all.count; i++) {
		char *longer;

		if (images->all.at[i]->state != OP_IMAGE_UNVERIFIED ||
		    count++ >= MAX_UNVERIFIED_NAMED)
			continue;
		longer = op_format("%s%s%s", names, count > 1 ? ", " : "", images->all.at[i]->name);
		free(names);
		names = longer;
	}
	if (count > MAX_UNVERIFIED_NAMED)
		op_notify(images->recording, OP_NOTICE_INPUT,
			  "unverified, as no build id was recorded: %s and %zu more", names,
			  count - MAX_UNVERIFIED_NAMED);
	else if (count)
		op_notify(images->recording, OP_NOTICE_INPUT,
			  "unverified, as no build id was recorded: %s", names);
	free(names);
}
