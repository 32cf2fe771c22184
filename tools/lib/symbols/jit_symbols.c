// SPDX-License-Identifier: GPL-2.0
/* Finds the JIT map and jitdump file of a process, and names its own and its inherited code. */
#include "tools/lib/symbols/jit_symbols.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <sys/utsname.h>

/* A lookup asks no more ancestors than this, so that a long chain of forks stays quick. */
#define MAX_GENERATIONS	64

struct op_jit {
	uint32_t pid;
	bool map_tried, dump_tried;
	size_t stream;			/* tells apart the streams of a concatenated file */
	struct op_jit *parent;
	uint64_t forked;
	const char *dump_path;		/* as announced, or NULL */
	struct op_jit_file *map, *dump;
};

/* What the files of one process say about an address. */
struct answer {
	struct op_symbol *symbol;
	struct op_jit_file *file;
	bool is_timed, is_ambiguous;
};

struct op_jit *op_jit_new(struct op_jits *jits, uint32_t pid, struct op_jit *parent, uint64_t time)
{
	struct op_jit jit = {
		.pid = pid, .stream = jits->recording->first_event, .parent = parent, .forked = time,
	};

	return op_push(&jits->all) = op_copy(&jit, sizeof(jit));
}

bool op_jit_is_dump_path(const char *path)
{
	return op_ends_with(path, ".dump") && !fnmatch("jit-[0-9]*", op_basename(path), 0);
}

void op_jit_announce_dump(struct op_jit *jit, const char *path)
{
	if (path != jit->dump_path)
		jit->dump_tried = false;
	jit->dump_path = path;
}

void op_jits_free(struct op_jits *jits)
{
	for (size_t i = 0; i < jits->all.count; i++)
		free(jits->all.at[i]);
	for (size_t i = 0; i < jits->files.count; i++)
		op_jit_file_free(jits->files.at[i]);
	free(jits->all.at);
	free(jits->files.at);
	op_hash_clear(&jits->files_by_key, NULL);
}

static bool was_recorded_here(const struct op_recording *recording)
{
	struct utsname here;

	return recording->hostname && !uname(&here) && !strcmp(here.nodename, recording->hostname);
}

static bool try_path(struct op_jits *jits, struct op_jit_file *file, const char *folder,
		     const char *name)
{
	char *path = op_format("%s/%s", folder, name + (name[0] == '/'));
	bool is_read;

	file->path = path;
	is_read = file->is_dump ? op_jit_read_dump(file, jits->recording) :
				  op_jit_read_map(file, jits->recording);
	file->path = is_read ? op_intern(&jits->recording->strings, path) : NULL;
	free(path);
	return is_read;
}

/* @original is the file's path on the recorded machine, or NULL. */
static bool search_file(struct op_jits *jits, struct op_jit_file *file, const char *original)
{
	const struct op_search *search = jits->search;
	const char *root = search->paths.root, *beside = search->paths.recording_dir;

	if (beside && try_path(jits, file, beside, file->name))
		return true;
	for (size_t i = 0; i < search->folders.count; i++) {
		if (try_path(jits, file, search->folders.at[i], file->name))
			return true;
	}
	return original && (root || was_recorded_here(jits->recording)) &&
	       try_path(jits, file, root ?: "", original);
}

/* Returns the file, or NULL. Processes that have had the same pid share it. */
static struct op_jit_file *get_file(struct op_jits *jits, uint32_t pid, bool is_dump,
				    const char *original)
{
	uint64_t key = (uint64_t)pid << 1 | is_dump;
	struct op_jit_file *file = op_hash_get(&jits->files_by_key, key);
	char *name;

	if (file)
		return file;
	name = op_format(is_dump ? "jit-%u.dump" : "perf-%u.map", pid);
	file = op_copy(&(struct op_jit_file){ .name = name, .is_dump = is_dump }, sizeof(*file));
	if (!search_file(jits, file, original)) {
		free(name);
		free(file);
		return NULL;
	}
	file->name = op_intern_owned(&jits->recording->strings, name);
	op_push(&jits->files) = file;
	op_hash_put(&jits->files_by_key, key, file);
	return file;
}

static struct op_jit_file *map_of(struct op_jits *jits, struct op_jit *jit)
{
	if (!jit->map_tried) {
		char *original = op_format("/tmp/perf-%u.map", jit->pid);

		jit->map = get_file(jits, jit->pid, false, original);
		jit->map_tried = true;
		free(original);
	}
	return jit->map;
}

static struct op_jit_file *dump_of(struct op_jits *jits, struct op_jit *jit)
{
	if (jit->dump_tried)
		return jit->dump;
	jit->dump_tried = true;
	jit->dump = get_file(jits, jit->pid, true, jit->dump_path);
	return jit->dump;
}

/*
 * Returns the table of the code that @jit listed in a jitdump file, or NULL, and sets *@file.
 * A child that opens no file of its own goes on writing to its ancestor's, under its own pid.
 */
static struct op_jit_table *dumped_code(struct op_jits *jits, struct op_jit *jit,
					struct op_jit_file **file)
{
	struct op_jit *owner = jit;

	for (int i = 0; owner && i < MAX_GENERATIONS; i++, owner = owner->parent) {
		*file = dump_of(jits, owner);
		if (*file)
			return op_hash_get(&(*file)->others, jit->pid) ?:
			       owner == jit ? &(*file)->own : NULL;
	}
	return NULL;
}

/* A jitdump file has times, so the map is asked only about addresses that the dump lacks. */
static struct answer ask_process(struct op_jits *jits, struct op_jit *jit, uint64_t address,
				 uint64_t time)
{
	struct answer answer = {};
	struct op_jit_table *table = dumped_code(jits, jit, &answer.file);

	if (!table || !op_jit_table_covers(table, address)) {
		answer.file = map_of(jits, jit);
		table = answer.file ? &answer.file->own : NULL;
	}
	if (table) {
		answer.is_timed = table->is_timed;
		answer.symbol = op_jit_table_find(table, address, time, &jits->recording->strings,
						  &answer.is_ambiguous);
	}
	return answer;
}

/* The parent of @jit, if the address was executable memory in it before the fork; or NULL. */
static struct op_jit *inherited_from(const struct op_jit *jit, const struct op_jit_query *query)
{
	return query->mapped_since <= jit->forked ? jit->parent : NULL;
}

/* Without times, a file cannot rule out that other code was at the address when it was sampled. */
static void report_doubts(struct op_jits *jits, const struct op_jit *jit,
			  const struct op_jit_query *query, const struct answer *answer)
{
	struct op_jit *parent = inherited_from(jit, query);
	struct op_jit_file *file = answer->file;
	const struct op_jit *last_user = file->last_user;
	const struct op_symbol *older =
		parent ? ask_process(jits, parent, query->address, jit->forked).symbol : NULL;

	if (answer->is_ambiguous && !file->was_ambiguous)
		op_notify(jits->recording, OP_NOTICE_INPUT,
			  "%s gives several names to one address, and its samples are marked [ambiguous]: %s",
			  file->name, file->why_untimed);
	file->was_ambiguous |= answer->is_ambiguous;
	if (older && older->raw_name != answer->symbol->raw_name)
		op_notify(jits->recording, OP_NOTICE_INPUT,
			  "names from %s may be wrong: process %u has other code at the same addresses, which its child %u may have inherited and run first",
			  file->name, parent->pid, jit->pid);
	if (last_user && last_user != jit && last_user->pid == jit->pid &&
	    last_user->stream == jit->stream)
		op_notify(jits->recording, OP_NOTICE_INPUT,
			  "names from %s may be wrong: several programs had that pid in turn",
			  file->name);
	file->last_user = jit;
}

struct op_symbol *op_jit_find(struct op_jits *jits, struct op_jit *jit, struct op_jit_query *query)
{
	uint64_t time = query->time;

	for (int i = 0; jit && i < MAX_GENERATIONS; i++) {
		struct answer answer = ask_process(jits, jit, query->address, time);

		/* What an ancestor had at the fork does not change any more. */
		query->depends_on_time |= answer.is_timed && !i;
		if (answer.symbol && !answer.is_timed)
			report_doubts(jits, jit, query, &answer);
		if (answer.symbol)
			return answer.symbol;
		time = jit->forked;
		jit = inherited_from(jit, query);
	}
	return NULL;
}
