// SPDX-License-Identifier: GPL-2.0
/* Walks directories once, and answers later searches from the sorted list. */
#include "tools/lib/elf/file_list.h"

#include <fts.h>
#include <stdlib.h>
#include <unistd.h>

#include "tools/lib/base/file.h"
#include "tools/lib/elf/elf_file.h"

#define MAX_LISTED_FILES	500000

/* Hashes a file name, so that names which has_name() treats as equal get one key. Never 0. */
static uint64_t key_of(const char *name)
{
	uint64_t key = 0;

	for (; *name && *name != '.'; name++)
		key = op_hash_mix(key, *name == '-' ? '_' : *name);
	return key | 1;
}

static void add_directory(struct op_file_list *list, char *directory)
{
	FTS *tree = fts_open((char *[]){ directory, NULL },
			     FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR | FTS_XDEV, NULL);
	const FTSENT *entry;

	if (!tree)
		return;
	while (list->files.count < MAX_LISTED_FILES && (entry = fts_read(tree))) {
		if (entry->fts_info == FTS_F || entry->fts_info == FTS_SL)
			op_push(&list->files) = (struct op_listed_file){
				key_of(entry->fts_name), op_format("%s", entry->fts_path),
			};
	}
	fts_close(tree);
}

void op_file_list_fill(struct op_file_list *list, char *const *directories, size_t count)
{
	if (list->filled)
		return;
	for (size_t i = 0; i < count; i++)
		add_directory(list, directories[i]);
	op_sort(list->files.at, list->files.count, sizeof(*list->files.at), op_compare_keys);
	list->filled = true;
}

void op_file_list_free(struct op_file_list *list)
{
	while (list->files.count)
		free(list->files.at[--list->files.count].path);
	free(list->files.at);
}

static bool has_name(const char *path, const char *wanted)
{
	const char *name = op_basename(path);

	if (!op_ends_with(wanted, ".ko"))
		return !strcmp(name, wanted);
	for (; *wanted; name++, wanted++) {
		if (*name != *wanted && !(*name == '-' && *wanted == '_'))
			return false;
	}
	return !*name || *name == '.';
}

const char *op_file_list_by_name(const struct op_file_list *list, const char *name,
				 size_t *position)
{
	const struct op_listed_file *files = list->files.at;
	uint64_t key = key_of(name);

	if (!*position)
		*position = op_count_up_to(files, list->files.count, sizeof(*files), key - 1);
	while (*position < list->files.count && files[*position].key == key) {
		const char *path = files[(*position)++].path;

		if (has_name(path, name))
			return path;
	}
	return NULL;
}

/* Checks the magic number first, since op_elf_open() would decompress every archive. */
static struct op_build_id read_build_id(const char *path)
{
	struct op_build_id id = {};
	struct op_elf *file = NULL;
	int fd = op_open_regular(path);
	char magic[SELFMAG];

	if (fd < 0)
		return id;
	if (read(fd, magic, SELFMAG) == SELFMAG && !memcmp(magic, ELFMAG, SELFMAG))
		file = op_elf_open(path);
	if (file)
		id = file->build_id;
	op_elf_close(file);
	close(fd);
	return id;
}

const char *op_file_list_by_build_id(struct op_file_list *list, const struct op_build_id *id,
				     size_t *position)
{
	while (*position < list->files.count) {
		struct op_listed_file *file = &list->files.at[(*position)++];

		if (!file->build_id_read)
			file->build_id = read_build_id(file->path);
		file->build_id_read = true;
		if (op_build_id_equal(&file->build_id, id))
			return file->path;
	}
	return NULL;
}
