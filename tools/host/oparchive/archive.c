// SPDX-License-Identifier: GPL-2.0
/* Keeps the list of an archive's files free of clashes, and writes them. */
#include "tools/host/oparchive/archive.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/common/base/output_dir.h"
#include "tools/host/common/base/string_pool.h"
#include "tools/host/common/base/text.h"
#include "tools/lib/base/file.h"

static uintptr_t key_of(const char *name, size_t length)
{
	return (uintptr_t)op_keep(op_copy(name, length));
}

bool archive_add(struct archive *archive, struct member member)
{
	const char *name = op_confined_path(member.name), *slash, *holder;
	const char *origin = member.origin ?: name;

	holder = op_hash_get(&archive->origins, (uintptr_t)name);
	if (holder || !*name)
		return holder && !strcmp(holder, origin);
	for (slash = name; (slash = strchr(slash + 1, '/'));) {
		holder = op_hash_get(&archive->origins, key_of(name, slash - name));
		if (holder && *holder)
			return false;
	}
	for (slash = name; (slash = strchr(slash + 1, '/'));)
		op_hash_put(&archive->origins, key_of(name, slash - name), "");
	op_hash_put(&archive->origins, (uintptr_t)name, (void *)origin);
	member.name = name;
	op_push(&archive->members) = member;
	return true;
}

void archive_list(const struct archive *archive, FILE *out)
{
	for (size_t i = 0; i < archive->members.count; i++) {
		if (!archive->members.at[i].origin)
			continue;
		op_put_text(out, archive->members.at[i].origin);
		fputc('\n', out);
	}
}

static void copy_file(const char *path, FILE *out)
{
	int fd = op_open_regular(path);
	char block[65536];
	ssize_t size = -1;

	while (fd >= 0 && !ferror(out) && (size = read(fd, block, sizeof(block))) > 0)
		fwrite(block, 1, size, out);
	if (size < 0)
		op_die("cannot read %s: %s", path, strerror(errno));
	close(fd);
}

/* Reading its DWARF may have changed the open file's memory, so copy it from a new handle. */
static void copy_elf(const struct op_elf *file, FILE *out)
{
	struct op_elf *intact = op_elf_reopen(file);
	size_t size = 0;
	const char *bytes = intact ? elf_rawfile(intact->elf, &size) : NULL;

	if (!bytes)
		op_die("%s was removed or replaced while the archive was being made", file->path);
	fwrite(bytes, 1, size, out);
	op_elf_close(intact);
}

static uint64_t write_member(const struct op_output_dir *dir, const struct member *member)
{
	FILE *out = op_create_in(dir, member->name);
	struct stat origin;
	uint64_t written;

	if (member->elf)
		copy_elf(member->elf, out);
	else if (member->text)
		fputs(member->text, out);
	else
		copy_file(member->origin, out);
	fflush(out);
	/* Keep the times: opannotate uses them to tell if a source was edited after the build. */
	if (member->origin && !stat(member->origin, &origin))
		futimens(fileno(out), (struct timespec[]){ origin.st_atim, origin.st_mtim });
	written = ftello(out);
	op_close_in(dir, member->name, out);
	return written;
}

uint64_t archive_write(const struct archive *archive, const char *path)
{
	struct op_output_dir dir = op_open_output_dir(path);
	uint64_t bytes = 0;

	for (size_t i = archive->members.count; i--;)
		bytes += write_member(&dir, &archive->members.at[i]);
	close(dir.fd);
	return bytes;
}

void archive_free(struct archive *archive)
{
	free(archive->members.at);
	op_hash_clear(&archive->origins, NULL);
}
