// SPDX-License-Identifier: GPL-2.0
/*
 * Tries each place where an image's files may be, and checks that a candidate is the
 * right build.
 */
#include "tools/lib/elf/search.h"

#include <elfutils/libdwelf.h>
#include <fts.h>
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

#include "tools/lib/base/file.h"

#define MAX_LISTED_FILES	500000

static const char *beside_recording(struct op_search *search, const char *name)
{
	const char *path = op_intern_owned(&search->strings,
					   op_format("%s/%s", search->paths.recording_dir, name));

	return access(path, F_OK) ? NULL : path;
}

static void adopt_archive(struct op_search *search)
{
	struct op_paths *paths = &search->paths;

	if (!paths->recording_dir || !beside_recording(search, OP_ARCHIVE_MARK))
		return;
	paths->root = paths->root ?: beside_recording(search, "../..");
	if (!paths->vmlinux && !paths->kallsyms)
		paths->vmlinux = beside_recording(search, OP_ARCHIVE_VMLINUX);
}

void op_search_init(struct op_search *search, const struct op_paths *paths)
{
	char *list = op_format("%s", paths->image_path ?: ""), *rest = list, *folder;

	search->paths = *paths;
	adopt_archive(search);
	while ((folder = strsep(&rest, ","))) {
		if (*folder)
			op_push(&search->folders) = op_format("%s", folder);
	}
	free(list);
}

void op_search_free(struct op_search *search)
{
	while (search->folders.count)
		free(search->folders.at[--search->folders.count]);
	while (search->files.count)
		free(search->files.at[--search->files.count].path);
	free(search->folders.at);
	free(search->files.at);
	op_strings_free(&search->strings);
}

static bool runs_on(const struct op_elf *file, const char *arch)
{
	unsigned int machine = file->header.e_machine;

	if (!arch)
		return true;
	if (op_starts_with(arch, "arm") || op_starts_with(arch, "aarch64"))
		return machine == EM_ARM || machine == EM_AARCH64;
	if (!strcmp(arch, "x86_64"))
		return machine == EM_X86_64 || machine == EM_386;
	if (op_ends_with(arch, "86"))
		return machine == EM_386;
	return machine != EM_X86_64 && machine != EM_ARM && machine != EM_AARCH64;
}

static bool has_checksum(const struct op_elf *file, GElf_Word checksum)
{
	size_t size = 0;
	const char *data = elf_rawfile(file->elf, &size);

	return data && crc32_z(0, (const Bytef *)data, size) == checksum;
}

static bool have_same_code(const struct op_elf *a, const struct op_elf *b)
{
	GElf_Shdr header;
	Elf_Data *x = elf_getdata(op_elf_section(a, ".text", &header), NULL);
	Elf_Data *y = elf_getdata(op_elf_section(b, ".text", &header), NULL);

	return x && y && x->d_buf && y->d_buf && x->d_size == y->d_size &&
	       !memcmp(x->d_buf, y->d_buf, x->d_size);
}

static bool same_build(const struct op_elf *found, const struct op_elf *file)
{
	GElf_Word checksum;

	if (found->build_id.size)
		return op_build_id_equal(&found->build_id, &file->build_id);
	return have_same_code(found, file) ||
	       (dwelf_elf_gnu_debuglink(found->elf, &checksum) && has_checksum(file, checksum));
}

static bool fits(struct op_lookup *lookup, const struct op_elf *file)
{
	const struct op_elf *found = lookup->binary ?: lookup->debug;

	if (!lookup->build_id.size && found)
		return same_build(found, file);
	if (lookup->build_id.size ? op_build_id_equal(&lookup->build_id, &file->build_id) :
				    runs_on(file, lookup->arch))
		return true;
	if (lookup->mismatch)
		return false;
	if (lookup->build_id.size)
		lookup->mismatch = op_format("build id mismatch: %s has %s, but %s was recorded",
					     file->path,
					     file->build_id.size ?
					     op_build_id_text(&file->build_id).hex : "none",
					     op_build_id_text(&lookup->build_id).hex);
	else
		lookup->mismatch = op_format("%s is not built for %s", file->path, lookup->arch);
	return false;
}

/* Ranks files by their debug information: a symbol table counts for more than DWARF. */
static int debug_rank(const struct op_elf *file)
{
	return file ? 1 + 2 * file->has_symtab + file->has_dwarf : 0;
}

static bool is_complete(const struct op_lookup *lookup)
{
	const struct op_elf *best = lookup->debug ?: lookup->binary;

	return lookup->binary && best->has_symtab && best->has_dwarf;
}

/* Keeps the file at @path if it is the right build and adds to what was found. Frees @path. */
static void consider(struct op_lookup *lookup, char *path)
{
	struct op_elf *file = is_complete(lookup) ? NULL : op_elf_open(path);

	free(path);
	if (file && fits(lookup, file)) {
		if (!lookup->binary && file->has_code) {
			lookup->binary = file;
			return;
		}
		if (debug_rank(file) > debug_rank(lookup->debug ?: lookup->binary)) {
			op_elf_close(lookup->debug);
			lookup->debug = file;
			return;
		}
	}
	op_elf_close(file);
}

/* Hashes a file name, so that names which has_name() treats as equal get one key. Never 0. */
static uint64_t key_of(const char *name)
{
	uint64_t key = 0;

	for (; *name && *name != '.'; name++)
		key = op_hash_mix(key, *name == '-' ? '_' : *name);
	return key | 1;
}

static void list_files(struct op_search *search, char *folder)
{
	FTS *tree = fts_open((char *[]){ folder, NULL },
			     FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR | FTS_XDEV, NULL);
	const FTSENT *entry;

	if (!tree)
		return;
	while (search->files.count < MAX_LISTED_FILES && (entry = fts_read(tree))) {
		if (entry->fts_info == FTS_F || entry->fts_info == FTS_SL)
			op_push(&search->files) = (struct op_listed_file){
				key_of(entry->fts_name), op_format("%s", entry->fts_path),
			};
	}
	fts_close(tree);
}

/*
 * Whether @path is a file named @wanted. A module's file may have dashes for
 * underscores, and a suffix such as ".xz".
 */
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

static void try_listed_files(struct op_search *search, struct op_lookup *lookup, const char *name)
{
	const size_t size = sizeof(struct op_listed_file);
	uint64_t key = key_of(name);

	if (!search->listed) {
		for (size_t i = 0; i < search->folders.count; i++)
			list_files(search, search->folders.at[i]);
		op_sort(search->files.at, search->files.count, size, op_compare_keys);
		search->listed = true;
	}
	for (size_t i = op_count_up_to(search->files.at, search->files.count, size, key - 1);
	     i < search->files.count && search->files.at[i].key == key; i++) {
		if (has_name(search->files.at[i].path, name))
			consider(lookup, op_format("%s", search->files.at[i].path));
	}
}

static void try_image_path(struct op_search *search, struct op_lookup *lookup, const char *path)
{
	const char *name = op_basename(path);

	for (size_t i = 0; i < search->folders.count; i++) {
		consider(lookup, op_format("%s/%s", search->folders.at[i], path));
		consider(lookup, op_format("%s/%s", search->folders.at[i], name));
	}
	if (!is_complete(lookup))
		try_listed_files(search, lookup, name);
}

static void try_build_id_folder(struct op_lookup *lookup, const char *prefix, const char *folder,
				const struct op_build_id *id)
{
	/* perf's build id cache uses the last two. */
	static const char *const endings[] = { "", ".debug", "/elf", "/vdso" };
	struct op_build_id_text text = op_build_id_text(id);

	for (size_t i = 0; i < OP_COUNT(endings); i++)
		consider(lookup, op_format("%s%s/.build-id/%.2s/%s%s", prefix, folder, text.hex,
					   text.hex + 2, endings[i]));
}

/* simpleperf's binary_cache has a list of lines "0xID=PATH", with ids padded by zeros. */
static void try_build_id_list(struct op_lookup *lookup, const char *root, struct op_build_id id)
{
	char *path = op_format("%s/build_id_list", root), *line, *prefix;
	char *list = op_read_text(path, OP_MAX_TEXT_MIB).data, *rest = list;

	id.size = OP_BUILD_ID_MAX;
	prefix = op_format("0x%s=", op_build_id_text(&id).hex);
	while (list && (line = op_next_line(&rest))) {
		if (!strncasecmp(line, prefix, strlen(prefix)))
			consider(lookup, op_format("%s/%s", root, line + strlen(prefix)));
	}
	free(prefix);
	free(list);
	free(path);
}

static void try_build_id(struct op_search *search, struct op_lookup *lookup)
{
	const struct op_elf *found = lookup->binary ?: lookup->debug;
	struct op_build_id id = found ? found->build_id : lookup->build_id;
	const char *home = getenv("HOME");

	if (!id.size)
		return;
	for (size_t i = 0; i < search->folders.count; i++)
		try_build_id_folder(lookup, "", search->folders.at[i], &id);
	if (search->paths.root) {
		try_build_id_list(lookup, search->paths.root, id);
		try_build_id_folder(lookup, search->paths.root, OP_DEBUG_FOLDER, &id);
	}
	if (lookup->path && lookup->path[0] == '/')
		consider(lookup, op_format(OP_DEBUG_FOLDER "%s", lookup->path));
	try_build_id_folder(lookup, "", OP_DEBUG_FOLDER, &id);
	if (home)
		try_build_id_folder(lookup, home, "/.debug", &id);
}

static void try_debug_link(struct op_search *search, struct op_lookup *lookup)
{
	GElf_Word checksum;
	const char *link = dwelf_elf_gnu_debuglink(lookup->binary->elf, &checksum);
	char *beside, *recorded;

	if (!link)
		return;
	beside = op_dirname(lookup->binary->path);
	recorded = op_dirname(lookup->path ?: lookup->binary->path);
	consider(lookup, op_format("%s/%s", beside, link));
	consider(lookup, op_format("%s/.debug/%s", beside, link));
	consider(lookup, op_format("%s" OP_DEBUG_FOLDER "/%s/%s", search->paths.root ?: "",
				   recorded, link));
	try_image_path(search, lookup, link);
	free(recorded);
	free(beside);
}

void op_search_find(struct op_search *search, struct op_lookup *lookup)
{
	const char *root = search->paths.root, *path = lookup->path;

	if (lookup->first)
		consider(lookup, op_format("%s", lookup->first));
	if (path) {
		if (root)
			consider(lookup,
				 op_format("%s%s%s", root, path[0] == '/' ? "" : "/", path));
		try_image_path(search, lookup, path);
		/*
		 * With a root, this machine's file of the same path is probably
		 * another build. Try it only if there is a build id to check.
		 */
		if (path[0] == '/' && (!root || lookup->build_id.size))
			consider(lookup, op_format("%s", path));
	}
	try_build_id(search, lookup);
	if (lookup->binary)
		try_debug_link(search, lookup);
}
