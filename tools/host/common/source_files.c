// SPDX-License-Identifier: GPL-2.0
/* Looks for a source file in --search-dirs, below --root, and where it was compiled. */
#include "tools/host/common/source_files.h"

#include <sys/stat.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/common/base/output_dir.h"
#include "tools/host/common/base/string_pool.h"
#include "tools/host/common/base/words.h"

static struct op_word_list search_dirs, base_dirs;

void op_add_search_dirs(const char *list)
{
	size_t i = search_dirs.items.count;
	struct stat status;

	for (op_add_words(&search_dirs, list); i < search_dirs.items.count; i++) {
		if (stat(search_dirs.items.at[i], &status) || !S_ISDIR(status.st_mode))
			op_die("--search-dirs: %s is not a directory", search_dirs.items.at[i]);
	}
}

void op_add_base_dirs(const char *list)
{
	op_add_words(&base_dirs, list);
}

static const char *if_regular(const char *path)
{
	struct stat status;

	return !stat(path, &status) && S_ISREG(status.st_mode) ? path : NULL;
}

static const char *file_in(const char *dir, const char *path)
{
	return if_regular(op_keep(op_format("%s/%s", dir, path)));
}

static const char *in_search_dirs(const char *path)
{
	const char *found = NULL;

	for (size_t i = 0; !found && i < search_dirs.items.count; i++)
		found = file_in(search_dirs.items.at[i], path);
	return found;
}

/* Returns @path without the first of --base-dirs that it starts with, or NULL if none fits. */
static const char *without_base(const char *path)
{
	for (size_t i = 0; i < base_dirs.items.count; i++) {
		const char *base = op_confined_path(base_dirs.items.at[i]);

		if (op_starts_with(path, base) && path[strlen(base)] == '/')
			return path + strlen(base) + 1;
	}
	return NULL;
}

const char *op_find_source(const struct op_images *images, const char *path)
{
	const char *root = images->search.paths.root, *whole = op_confined_path(path);
	const char *cut = without_base(whole), *found = in_search_dirs(cut ?: whole);

	if (!found && cut && !search_dirs.items.count)
		found = if_regular(cut);
	if (!found && root)
		found = file_in(root, whole);
	found = found ?: if_regular(path);
	/* If no base directory applied, drop leading directories one by one until a file fits. */
	for (const char *end = whole; !found && !cut && (end = strchr(end, '/'));)
		found = in_search_dirs(++end);
	return found;
}
