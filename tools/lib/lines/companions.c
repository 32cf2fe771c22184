// SPDX-License-Identifier: GPL-2.0
/*
 * Searches for companion files as for binaries. libdw has a search of its own, but that
 * knows nothing of --root and --image-path, and checks no supplementary file's build id.
 */
#include "tools/lib/lines/companions.h"

#include <elfutils/libdwelf.h>
#include <inttypes.h>
#include <stdlib.h>

#include "tools/common/unwind/leb128.h"
#include "tools/lib/lines/dwarf_package.h"

/* What libdw stores when its own search has failed. It then does not search again. */
#define NO_SUPPLEMENT	((Dwarf *)-1) /* NOLINT(performance-no-int-to-ptr) */

/* A search for one companion. */
struct wanted {
	bool (*accept)(const struct op_elf *file, void *wanted);
	struct op_build_id build_id;	/* of a supplementary file */
	uint64_t unit_id;		/* of a split unit */
};

static const char *keep(const struct op_companions *companions, char *text)
{
	return op_intern_owned(&companions->recording->strings, text);
}

/* The path of @name in the directory that really holds the owner, which may be a link. */
static const char *beside_owner(const struct op_companions *companions, const char *name)
{
	char *real = realpath(companions->owner->path, NULL);
	char *directory = op_dirname(real ?: companions->owner->path);
	const char *path = keep(companions, op_format("%s/%s", directory, name));

	free(directory);
	free(real);
	return path;
}

static const char *build_id_path(const struct op_companions *companions,
				 const struct op_build_id *id, const char *ending)
{
	struct op_build_id_text text = op_build_id_text(id);

	return keep(companions, op_format(OP_DEBUG_FOLDER "/.build-id/%.2s/%s%s", text.hex,
					  text.hex + 2, ending));
}

/* Tries @first, then searches for the recorded @path, then for @home. */
static const struct op_companion *find(struct op_companions *companions, struct wanted *wanted,
				       const char *first, const char *path, const char *home)
{
	struct op_lookup lookup = {
		path, first, wanted->build_id, .accept = wanted->accept, .context = wanted,
	};
	Dwarf *dwarf;

	op_search_find(companions->search, &lookup);
	lookup.path = home;
	op_search_find(companions->search, &lookup);
	dwarf = lookup.binary ? dwarf_begin_elf(lookup.binary->elf, DWARF_C_READ, NULL) : NULL;
	if (!dwarf) {
		op_elf_close(lookup.binary);
		return NULL;
	}
	dwarf_setalt(dwarf, NO_SUPPLEMENT);
	op_push(&companions->list) = (struct op_companion){ lookup.binary, dwarf, home };
	return &companions->list.at[companions->list.count - 1];
}

/* DWARF 5's form of the link. Both files have the section, with a checksum for a build id. */
static const char *read_debug_sup(const struct op_elf *file, bool is_supplement,
				  struct op_build_id *id)
{
	struct op_cursor bytes = op_elf_section_bytes(file, ".debug_sup").bytes;
	const char *name;

	op_u16(&bytes);			/* the version */
	if (op_u8(&bytes) != is_supplement)
		return NULL;
	name = op_string(&bytes);
	bytes = op_take_cursor(&bytes, op_uleb128(&bytes));
	if (bytes.failed)
		return NULL;
	*id = op_build_id(bytes.at, bytes.left);
	return name;
}

static bool is_supplement(const struct op_elf *file, void *context)
{
	const struct wanted *wanted = context;
	struct op_build_id id = file->build_id;

	read_debug_sup(file, true, &id);
	return id.size && op_build_id_equal(&id, &wanted->build_id);
}

void op_attach_supplement(struct op_companions *companions, Dwarf *dwarf)
{
	struct wanted wanted = { is_supplement };
	const struct op_companion *found = NULL;
	const char *name = NULL;
	const void *id;
	ssize_t size = dwelf_dwarf_gnu_debugaltlink(dwarf, &name, &id);

	if (size > 0)
		wanted.build_id = op_build_id(id, size);
	else
		name = read_debug_sup(companions->owner, false, &wanted.build_id);
	if (name && wanted.build_id.size)
		found = find(companions, &wanted, beside_owner(companions, name), name,
			     build_id_path(companions, &wanted.build_id, ".debug"));
	dwarf_setalt(dwarf, found ? found->dwarf : NO_SUPPLEMENT);
	if (name && !found)
		op_notify(companions->recording, OP_NOTICE_INPUT,
			  "some inlined functions of %s have no name: its supplementary debug file %s was not found; name its place with --root or --image-path",
			  companions->image_path, name);
}

static bool is_dwo(const struct op_elf *file, void *context)
{
	const struct wanted *wanted = context;
	Dwarf *dwarf = dwarf_begin_elf(file->elf, DWARF_C_READ, NULL);
	Dwarf_Die unit;
	bool matches = dwarf && op_find_split_unit(dwarf, &unit) == wanted->unit_id;

	dwarf_end(dwarf);
	return matches;
}

static bool is_package(const struct op_elf *file, void *context)
{
	const struct wanted *wanted = context;

	return op_package_select(file, wanted->unit_id);
}

static const struct op_companion *find_in_package(struct op_companions *companions, uint64_t id)
{
	const struct op_elf *owner = companions->owner;
	const char *path = keep(companions, op_format("%s.dwp", companions->image_path));

	return find(companions, &(struct wanted){ is_package, .unit_id = id },
		    keep(companions, op_format("%s.dwp", owner->path)), path,
		    owner->build_id.size ? build_id_path(companions, &owner->build_id, ".dwp") : path);
}

const struct op_companion *op_open_split_unit(struct op_companions *companions, uint64_t id,
					      const char *name, const char *directory)
{
	const char *path = name[0] == '/' || !directory ?
			   name : keep(companions, op_format("%s/%s", directory, name));
	const char *home = keep(companions, op_format(OP_DEBUG_FOLDER "/.dwo/%016" PRIx64 ".dwo", id));
	const struct op_companion *found =
		find(companions, &(struct wanted){ is_dwo, .unit_id = id },
		     beside_owner(companions, name[0] == '/' ? op_basename(name) : name), path, home) ?:
		find_in_package(companions, id);

	/* A whole build tree is usually missing at once, so name only one file of it. */
	if (!found && !companions->told_of_split)
		op_notify(companions->recording, OP_NOTICE_INPUT,
			  "inlined functions of %s are left out: %s was not found, or is of another build; name the place of the .dwo or .dwp files with --root or --image-path",
			  companions->image_path, path);
	companions->told_of_split |= !found;
	return found;
}

void op_companions_free(struct op_companions *companions)
{
	for (size_t i = 0; i < companions->list.count; i++) {
		dwarf_end(companions->list.at[i].dwarf);
		op_elf_close(companions->list.at[i].file);
	}
	free(companions->list.at);
}
