// SPDX-License-Identifier: GPL-2.0
/*
 * Tries each place where an image's files may be, and checks that a candidate is the
 * right build.
 */
#include "tools/lib/elf/search.h"

#include <elfutils/libdwelf.h>
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

#include "tools/lib/base/file.h"

static const char *beside_recording(struct op_search *search, const char *name)
{
	const char *path = op_intern_owned(&search->strings,
					   op_format("%s/%s", search->paths.recording_dir, name));

	return access(path, F_OK) ? NULL : path;
}

static void adopt_archive(struct op_search *search)
{
	struct op_paths *paths = &search->paths;
	const char *top;

	if (!paths->recording_dir || !beside_recording(search, OP_ARCHIVE_MARK))
		return;
	top = beside_recording(search, "../..");
	paths->root = paths->root ?: top;
	search->is_archive = top && op_is_same_file(paths->root, top);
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
	free(search->folders.at);
	op_file_list_free(&search->in_image_path);
	op_file_list_free(&search->in_root);
	op_file_list_free(&search->modules);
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
	struct op_section text = op_elf_section_bytes(a->has_sections ? a : b, ".text");
	struct op_cursor other = op_elf_section_bytes(b, ".text").bytes;

	if (!a->has_sections || !b->has_sections) {
		other = op_elf_bytes(a->has_sections ? b : a, text.address);
		other.left = op_min(other.left, text.bytes.left);
	}
	return other.left && other.left == text.bytes.left &&
	       !memcmp(other.at, text.bytes.at, other.left);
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
	/* Keep the first refusal, unless a later file that the user offered has more symbols. */
	if (lookup->mismatch && (lookup->unoffered || lookup->refused_symbols || !file->has_symtab))
		return false;
	free(lookup->mismatch);
	lookup->refused_symbols = file->has_symtab;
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

	return lookup->binary && (lookup->accept || (best->has_symtab && best->has_dwarf));
}

/* Keeps the file at @path if it is the right build and adds to what was found. Frees @path. */
static void consider(struct op_lookup *lookup, char *path)
{
	struct op_elf *file = is_complete(lookup) ? NULL : op_elf_open(path);

	free(path);
	if (file && lookup->accept && lookup->accept(file, lookup->context)) {
		lookup->binary = file;
		return;
	}
	if (file && !lookup->accept && fits(lookup, file)) {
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

static void try_by_name(const struct op_file_list *list, struct op_lookup *lookup, const char *name)
{
	const char *path;

	for (size_t position = 0; (path = op_file_list_by_name(list, name, &position));)
		consider(lookup, op_format("%s", path));
}

static void try_by_build_id(struct op_file_list *list, struct op_lookup *lookup)
{
	size_t position = 0;
	const char *path;

	while (lookup->build_id.size && !is_complete(lookup) &&
	       (path = op_file_list_by_build_id(list, &lookup->build_id, &position)))
		consider(lookup, op_format("%s", path));
}

static struct op_file_list *list_image_path(struct op_search *search)
{
	op_file_list_fill(&search->in_image_path, search->folders.at, search->folders.count);
	return &search->in_image_path;
}

static void try_root(struct op_search *search, struct op_lookup *lookup, const char *path)
{
	if (search->paths.root)
		consider(lookup,
			 op_format("%s%s%s", search->paths.root, path[0] == '/' ? "" : "/", path));
}

static void try_image_path(struct op_search *search, struct op_lookup *lookup, const char *path)
{
	const char *name = op_basename(path);

	for (size_t i = 0; i < search->folders.count; i++) {
		consider(lookup, op_format("%s/%s", search->folders.at[i], path));
		consider(lookup, op_format("%s/%s", search->folders.at[i], name));
	}
	if (!is_complete(lookup))
		try_by_name(list_image_path(search), lookup, name);
}

/* For a module's @path, returns "NAME.ko" without any suffix of compression. Otherwise NULL. */
static char *module_file_name(const char *path)
{
	static const char *const endings[] = { ".ko", ".ko.gz", ".ko.xz", ".ko.zst" };
	const char *name = op_basename(path);

	for (size_t i = 0; i < OP_COUNT(endings); i++) {
		if (op_ends_with(name, endings[i]))
			return op_copy(name, strlen(name) - strlen(endings[i]) + strlen(".ko"));
	}
	return NULL;
}

/* A module may be compressed or not, whatever was recorded, and anywhere below lib/modules. */
static void try_modules(struct op_search *search, struct op_lookup *lookup)
{
	const char *root = search->paths.root, *release = lookup->os_release;
	char *name = module_file_name(lookup->path), *directory;

	if (!name)
		return;
	if (!release || strchr(release, '/'))
		release = "";
	if (strcmp(name, op_basename(lookup->path)) != 0)
		try_by_name(list_image_path(search), lookup, name);
	/* Without a build id, only the directory of the recorded release can be trusted. */
	if (!is_complete(lookup) && (lookup->build_id.size || (root && *release))) {
		directory = op_format("%s/lib/modules/%s", root ?: "", release);
		op_file_list_fill(&search->modules, &directory, 1);
		try_by_name(&search->modules, lookup, name);
		free(directory);
	}
	free(name);
}

/*
 * Looks for the user's copy of a file that had no path when it was recorded. In an
 * archive, such a copy has the recorded name, and the former path holds its successor.
 */
static void try_copies(struct op_search *search, struct op_lookup *lookup)
{
	char *root = (char *)search->paths.root;

	if (!search->is_archive)
		try_root(search, lookup, lookup->former_path);
	try_image_path(search, lookup, lookup->former_path);
	try_by_build_id(list_image_path(search), lookup);
	if (lookup->binary || !lookup->is_memfd || !root || search->is_archive)
		return;
	op_file_list_fill(&search->in_root, &root, 1);
	try_by_name(&search->in_root, lookup, op_basename(lookup->former_path));
	if (!lookup->binary)
		try_by_build_id(&search->in_root, lookup);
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

static void forget_mismatch(struct op_lookup *lookup)
{
	free(lookup->mismatch);
	lookup->mismatch = NULL;
}

/* Tries the places that the user did not name. */
static void try_this_machine(struct op_search *search, struct op_lookup *lookup)
{
	const char *root = search->paths.root, *path = lookup->path;
	bool had_mismatch = lookup->mismatch;

	lookup->unoffered = true;
	/*
	 * With a root, this machine's file of the same path is probably another
	 * build. Try it only if there is a way to check.
	 */
	if (path && path[0] == '/' && (!root || lookup->build_id.size || lookup->accept))
		consider(lookup, op_format("%s", path));
	try_build_id(search, lookup);
	lookup->unoffered = false;
	/* Such a file is worth a word only if nothing else was expected to hold the image. */
	if (!had_mismatch && (root || lookup->binary || lookup->debug))
		forget_mismatch(lookup);
}

void op_search_find(struct op_search *search, struct op_lookup *lookup)
{
	if (lookup->first)
		consider(lookup, op_format("%s", lookup->first));
	if (lookup->path) {
		try_root(search, lookup, lookup->path);
		try_image_path(search, lookup, lookup->path);
		try_modules(search, lookup);
	}
	if (lookup->former_path && !is_complete(lookup))
		try_copies(search, lookup);
	try_this_machine(search, lookup);
	if (lookup->binary && !is_complete(lookup))
		try_debug_link(search, lookup);
	if (lookup->binary && !lookup->refused_symbols)
		forget_mismatch(lookup);
}
