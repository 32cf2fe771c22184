// SPDX-License-Identifier: GPL-2.0
/* Keeps the list of images, and decides which image a mapping belongs to. */
#include "tools/common/mapping_name.h"
#include "tools/lib/symbols/image.h"

#include <inttypes.h>
#include <linux/bpf.h>
#include <stdlib.h>

static struct op_image *intern_image(struct op_images *images, const struct op_image *wanted)
{
	char *text = op_format("%d %u %" PRIx64 " %s %s %s", wanted->kind, wanted->pid,
			       wanted->text.start,
			       op_build_id_text(&wanted->build_id).hex, wanted->anchor ?: "",
			       wanted->path);
	struct op_strings *strings = &images->recording->strings;
	uintptr_t key = (uintptr_t)op_intern_owned(strings, text);
	struct op_image *image = op_hash_get(&images->by_key, key);

	if (image)
		return image;
	image = op_copy(wanted, sizeof(*image));
	image->path = op_intern(strings, wanted->path);
	image->name = op_intern(strings, wanted->name ?: op_basename(wanted->path));
	image->index = images->all.count;
	op_push(&images->all) = image;
	op_hash_put(&images->by_key, key, image);
	return image;
}

void op_images_init(struct op_images *images, struct op_recording *recording,
		    const struct op_paths *paths)
{
	images->recording = recording;
	op_search_init(&images->search, paths);
	images->jits = (struct op_jits){ recording, &images->search };
	op_embedded_read(recording, &images->embedded);
	images->unknown = intern_image(images, &(struct op_image){ .path = "[unknown]" });
	images->kernel = intern_image(images, &(struct op_image){
		.path = OP_KERNEL_MAP_PREFIX, .kind = OP_IMAGE_KERNEL, .anchor = "" });
}

void op_images_free(struct op_images *images)
{
	for (size_t i = 0; i < images->all.count; i++) {
		struct op_image *image = images->all.at[i];

		op_source_close(image->source);
		op_symtab_free(&image->symtab);
		op_symtab_free(&image->nameless);
		op_elf_close(image->binary);
		op_elf_close(image->debug);
		free(image);
	}
	free(images->all.at);
	op_hash_clear(&images->by_key, NULL);
	op_hash_clear(&images->subjects, NULL);
	op_embedded_free(&images->embedded);
	op_jits_free(&images->jits);
	op_kallsyms_free(&images->kallsyms);
	op_search_free(&images->search);
}

struct op_image *op_images_module(struct op_images *images, const char *name)
{
	return intern_image(images, &(struct op_image){ .path = name, .kind = OP_IMAGE_MODULE });
}

/* Whether the name of a BPF function ends with its tag, or where bpf(2) cuts names off. */
static bool may_be_partial(const char *name)
{
	size_t tagged = strlen(OP_BPF_PREFIX) + 2UL * BPF_TAG_SIZE, length = strlen(name);

	return op_starts_with(name, OP_BPF_PREFIX) &&
	       (length == tagged || length == tagged + BPF_OBJ_NAME_LEN);
}

struct op_image *op_images_kernel_symbol(struct op_images *images,
					 const struct op_kernel_symbol *symbol)
{
	struct op_image wanted = {
		.path = symbol->name, .kind = OP_IMAGE_MODULE, .is_generated = true,
		.has_partial_name = may_be_partial(symbol->name),
	};

	/* Equal partial names may stand for different functions, so the address is in the key. */
	if (wanted.has_partial_name)
		wanted.text.start = symbol->start;
	return intern_image(images, &wanted);
}

/* A module's name as kallsyms writes it: ".../snd-pcm.ko.xz" becomes "[snd_pcm]". */
static char *module_name(const char *path)
{
	const char *file = op_basename(path);
	char *name = path[0] == '[' ? op_format("%s", path) :
				      op_format("[%.*s]", (int)strcspn(file, "."), file);

	for (char *dash = name; (dash = strchr(dash, '-'));)
		*dash = '_';
	return name;
}

static enum op_image_kind kind_of(const struct op_record *record)
{
	const char *path = record->mapping.path;

	if (op_record_mode(record) == PERF_RECORD_MISC_KERNEL)
		return op_starts_with(path, "[kernel.kallsyms") ? OP_IMAGE_KERNEL : OP_IMAGE_MODULE;
	if (is_anonymous_mapping(path) ||
	    (op_starts_with(path, OP_MEMFD_PREFIX) && !record->mapping.build_id.size))
		return OP_IMAGE_ANONYMOUS;
	if (!strcmp(path, "[vdso]"))
		return OP_IMAGE_VDSO;
	return path[0] == '[' ? OP_IMAGE_SPECIAL : OP_IMAGE_FILE;
}

struct op_image *op_images_get(struct op_images *images, const struct op_record *record)
{
	const struct op_mapping *mapping = &record->mapping;
	struct op_image wanted = {
		.path = mapping->path, .kind = kind_of(record), .build_id = mapping->build_id,
	};
	struct op_strings *strings = &images->recording->strings;
	const struct op_build_id *listed;

	if (wanted.kind == OP_IMAGE_KERNEL) {
		const char *bracket = strchr(mapping->path, ']');

		wanted.path = OP_KERNEL_MAP_PREFIX;
		wanted.anchor = op_intern(strings, bracket ? bracket + 1 : "");
	} else if (wanted.kind == OP_IMAGE_MODULE) {
		wanted.name = op_intern_owned(strings, module_name(mapping->path));
	} else if (wanted.kind == OP_IMAGE_ANONYMOUS && record->misc & PERF_RECORD_MISC_MMAP_DATA) {
		/*
		 * Anonymous data holds no code to name, so all processes share one
		 * image for it.
		 */
		wanted.name = "anon";
	} else if (wanted.kind == OP_IMAGE_ANONYMOUS) {
		wanted.pid = record->pid;
		wanted.name = op_intern_owned(strings, op_format("anon (tgid:%u)", record->pid));
	}
	listed = op_recording_build_id(images->recording, wanted.path);
	if (listed && !wanted.build_id.size)
		wanted.build_id = *listed;
	return intern_image(images, &wanted);
}
