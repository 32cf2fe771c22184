// SPDX-License-Identifier: GPL-2.0
#include "tools/host/oparchive/bundle.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/host/common/command.h"
#include "tools/host/common/folder.h"
#include "tools/host/common/text.h"
#include "tools/lib/base/file.h"

static uintptr_t key_of(const char *name, size_t length)
{
	return (uintptr_t)op_keep(op_copy(name, length));
}

bool bundle_add(struct bundle *bundle, struct member member)
{
	const char *name = op_confined_path(member.name), *slash, *holder;
	const char *origin = member.origin ?: name;

	holder = op_hash_get(&bundle->origins, (uintptr_t)name);
	if (holder || !*name)
		return holder && !strcmp(holder, origin);
	for (slash = name; (slash = strchr(slash + 1, '/'));) {
		holder = op_hash_get(&bundle->origins, key_of(name, slash - name));
		if (holder && *holder)
			return false;
	}
	for (slash = name; (slash = strchr(slash + 1, '/'));)
		op_hash_put(&bundle->origins, key_of(name, slash - name), "");
	op_hash_put(&bundle->origins, (uintptr_t)name, (void *)origin);
	member.name = name;
	op_push(&bundle->members) = member;
	return true;
}

void bundle_list(const struct bundle *bundle, FILE *out)
{
	for (size_t i = 0; i < bundle->members.count; i++) {
		if (!bundle->members.at[i].origin)
			continue;
		op_put_text(out, bundle->members.at[i].origin);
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

static uint64_t write_member(const struct op_folder *folder, const struct member *member)
{
	FILE *out = op_create_in(folder, member->name);
	struct stat origin;
	uint64_t written;

	if (member->elf) {
		/* These are the bytes whose build id was checked, whatever the path holds now. */
		size_t size = 0;
		const char *bytes = elf_rawfile(member->elf->elf, &size);

		if (!bytes)
			op_die("cannot read %s: %s", member->origin, elf_errmsg(-1));
		fwrite(bytes, 1, size, out);
	} else if (member->text) {
		fputs(member->text, out);
	} else {
		copy_file(member->origin, out);
	}
	fflush(out);
	/* The times tell opannotate whether a source file was edited after the build. */
	if (member->origin && !stat(member->origin, &origin))
		futimens(fileno(out), (struct timespec[]){ origin.st_atim, origin.st_mtim });
	written = ftello(out);
	op_close_in(folder, member->name, out);
	return written;
}

uint64_t bundle_write(const struct bundle *bundle, const char *path)
{
	struct op_folder folder = op_open_folder(path);
	uint64_t bytes = 0;

	for (size_t i = bundle->members.count; i--;)
		bytes += write_member(&folder, &bundle->members.at[i]);
	close(folder.fd);
	return bytes;
}

void bundle_free(struct bundle *bundle)
{
	free(bundle->members.at);
	op_hash_clear(&bundle->origins, NULL);
}
