// SPDX-License-Identifier: GPL-2.0
/*
 * Stage: puts the build id of each mapped file or kernel module into its MMAP2 record, in place
 * of the device and inode. Reports use it to find the right file and to reject a wrong one.
 */
#include <elf.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/uapi/build_id_note.h"
#include "tools/common/record_build.h"
#include "tools/device/os/clock.h"
#include "tools/device/os/files.h"
#include "tools/device/os/mapped_file.h"
#include "tools/device/os/module_list.h"
#include "tools/device/os/proc_maps.h"
#include "tools/device/os/process.h"
#include "tools/device/os/text.h"
#include "tools/device/os/wall_clock.h"
#include "tools/device/stages/stage.h"

#define CACHE_SIZE	256
#define MAX_SEGMENTS	64
#define MAX_NOTES_SIZE	2048
#define OTHER_ROOT	"/(other root)"

struct build_id {
	__u8 size;
	__u8 bytes[OP_BUILD_ID_MAX];
};

/* An ELF image in a file, or in memory if the descriptor is negative. */
struct image {
	int fd;
	const char *memory;
	size_t size;
};

static struct cached_file {
	uint64_t device, inode, changed;
	struct build_id id;
} cache[CACHE_SIZE];

/* Files that are known to have had this id from one time until another. */
static struct checked_file {
	uint64_t from, until;
	uint64_t stored[3];	/* what replaces the device and the inode in a record */
	uint16_t misc, size;
	uint64_t identity[20];	/* see identity_size(); a file with a longer one is not kept */
} checked_files[64];

static bool find_in_notes(const char *notes, size_t size, struct build_id *id)
{
	size_t id_size;
	const __u8 *bytes = op_find_build_id(notes, size, false, &id_size);

	if (!bytes)
		return false;
	id->size = id_size < OP_BUILD_ID_MAX ? id_size : OP_BUILD_ID_MAX;
	memcpy(id->bytes, bytes, id->size);
	return true;
}

static bool image_read(const struct image *image, void *to, size_t size, uint64_t offset)
{
	if (image->fd >= 0)
		return pread(image->fd, to, size, (off_t)offset) == (ssize_t)size;
	if (offset > image->size || size > image->size - offset)
		return false;
	memcpy(to, image->memory + offset, size);
	return true;
}

static bool read_segment(const struct image *image, const Elf64_Ehdr *header, unsigned int index,
			 Elf64_Phdr *segment)
{
	Elf32_Ehdr header32;
	Elf32_Phdr segment32;

	if (header->e_ident[EI_CLASS] == ELFCLASS64)
		return index < header->e_phnum &&
		       image_read(image, segment, sizeof(*segment),
				  header->e_phoff + index * sizeof(*segment));
	memcpy(&header32, header, sizeof(header32));
	if (index >= header32.e_phnum ||
	    !image_read(image, &segment32, sizeof(segment32),
			header32.e_phoff + index * sizeof(segment32)))
		return false;
	*segment = (Elf64_Phdr){
		.p_type = segment32.p_type,
		.p_offset = segment32.p_offset,
		.p_filesz = segment32.p_filesz,
	};
	return true;
}

static struct build_id find_in_image(const struct image *image)
{
	struct build_id id = { };
	char notes[MAX_NOTES_SIZE];
	Elf64_Phdr segment;
	Elf64_Ehdr header;

	if (!image_read(image, &header, sizeof(header), 0) ||
	    memcmp(header.e_ident, ELFMAG, SELFMAG) != 0)
		return id;
	for (unsigned int i = 0; i < MAX_SEGMENTS && read_segment(image, &header, i, &segment); i++) {
		size_t size = segment.p_filesz < sizeof(notes) ? segment.p_filesz : sizeof(notes);

		if (segment.p_type == PT_NOTE && image_read(image, notes, size, segment.p_offset) &&
		    find_in_notes(notes, size, &id))
			break;
	}
	return id;
}

static void store(struct op_mmap2_record *map, const struct build_id *id)
{
	if (!id->size)
		return;
	memset(&map->build_id, 0, sizeof(map->build_id));
	map->build_id.size = id->size;
	memcpy(map->build_id.bytes, id->bytes, id->size);
	map->header.misc |= PERF_RECORD_MISC_MMAP_BUILD_ID;
}

/*
 * Whether the file changed after the time @mapped. If so, its inode was rewritten or reused,
 * and no longer holds the program that was mapped.
 */
static bool changed_since(const struct stat *file, uint64_t mapped)
{
	return mapped && stamped_after(file->st_ctim, mapped);
}

static bool add_from_file(struct op_mmap2_record *map, const char *path, bool may_have_changed)
{
	struct image image = { .fd = -1 };
	struct cached_file *cached;
	struct stat file;

	if (stat(path, &file) || !is_mapped_file(map, path, &file) ||
	    (may_have_changed && changed_since(&file, record_sample_id(&map->header)->time)))
		return false;
	cached = &cache[file.st_ino % CACHE_SIZE];
	if (cached->device != file.st_dev || cached->inode != file.st_ino ||
	    cached->changed != timespec_ns(file.st_ctim)) {
		image.fd = open_mapped_file(map, path, &file);
		if (image.fd < 0)
			return false;
		*cached = (struct cached_file){
			file.st_dev, file.st_ino, timespec_ns(file.st_ctim), find_in_image(&image),
		};
		close_fd(&image.fd);
	}
	store(map, &cached->id);
	return true;
}

/* The bytes that tell a mapping's file: its device, inode, protection and zero-padded path. */
static size_t identity_size(const struct op_mmap2_record *map)
{
	return map->header.size - offsetof(struct op_mmap2_record, file) - sizeof(struct op_sample_id);
}

/* On ARM, calling memcmp() and memcpy() for these few words would cost several times as much. */
typedef uint64_t __attribute__((may_alias)) record_word;

/*
 * One stat() shows that a file has not changed from the time of a mapping until now. That
 * also answers for its other mappings in that time, which a busy system has by the hundred.
 */
static bool add_from_checked_file(struct op_mmap2_record *map)
{
	const struct checked_file *checked = &checked_files[map->file.inode % ARRAY_SIZE(checked_files)];
	record_word *words = (record_word *)&map->file;
	uint64_t mapped = record_sample_id(&map->header)->time;

	if (checked->size != identity_size(map) || mapped < checked->from || mapped > checked->until)
		return false;
	for (size_t i = 0; i < checked->size / sizeof(*words); i++)
		if (words[i] != checked->identity[i])
			return false;
	words[0] = checked->stored[0];
	words[1] = checked->stored[1];
	words[2] = checked->stored[2];
	map->header.misc |= checked->misc;
	return true;
}

static bool add_from_own_path(struct op_mmap2_record *map)
{
	struct checked_file *place = &checked_files[map->file.inode % ARRAY_SIZE(checked_files)];
	struct checked_file checked = {
		.size = identity_size(map),
		.from = record_sample_id(&map->header)->time,
		.until = now_ns(),
	};

	/* A mapping without a time is not checked against the file's. */
	if (!checked.from || checked.size > sizeof(checked.identity))
		return add_from_file(map, map->name, true);
	memcpy(checked.identity, (char *)map + offsetof(struct op_mmap2_record, file), checked.size);
	if (!add_from_file(map, map->name, true))
		return false;
	memcpy(checked.stored, &map->build_id, sizeof(checked.stored));
	checked.misc = map->header.misc & PERF_RECORD_MISC_MMAP_BUILD_ID;
	*place = checked;
	return true;
}

/*
 * The mapped file cannot be read. If another file has taken its path since, store an id that
 * matches no file. Without any id, a report would take its symbols from the new file.
 */
static void mark_if_replaced(struct op_mmap2_record *map)
{
	struct build_id id = { .size = sizeof(OP_BUILD_ID_REPLACED) };
	uint64_t mapped = record_sample_id(&map->header)->time;
	struct stat file;

	if (stat(map->name, &file))
		return;
	if (!is_mapped_file(map, map->name, &file) && mapped > FILE_TIME_SLACK)
		mapped -= FILE_TIME_SLACK;
	if (!changed_since(&file, mapped))
		return;
	memcpy(id.bytes, OP_BUILD_ID_REPLACED, id.size);
	store(map, &id);
}

static void add_from_vdso(struct op_mmap2_record *map)
{
	struct image image = { .fd = -1 };
	struct build_id id;

	image.memory = vdso_of_mapping(map, &image.size);
	if (!image.memory)
		return;
	id = find_in_image(&image);
	store(map, &id);
}

/* Returns whether the record still has no id, and its path does not lead to its file. */
static bool add_to_user_mapping(struct op_mmap2_record *map)
{
	if (!strcmp(map->name, "[vdso]"))
		add_from_vdso(map);
	if (map->name[0] != '/' || !map->file.inode || add_from_own_path(map))
		return false;
	if (!add_from_file(map, mapping_link(map).path, false))
		mark_if_replaced(map);
	return !(map->header.misc & PERF_RECORD_MISC_MMAP_BUILD_ID);
}

/* Leaves the record alone if the module has been unloaded since. */
static void add_to_module_mapping(struct op_mmap2_record *map)
{
	char name[MODULE_NAME_MAX];
	struct build_id id;

	/* The mapping is named "[MODULE]". */
	snprintf(name, sizeof(name), "%.*s", (int)strcspn(map->name + 1, "]"), map->name + 1);
	id.size = module_build_id(name, id.bytes);
	store(map, &id);
}

static bool path_is_taken(const struct op_mmap2_record *map)
{
	struct stat file;

	if (!(map->header.misc & OP_MISC_OTHER_ROOT) && !process_has_other_root((pid_t)map->pid))
		return false;
	return !stat(map->name, &file) && S_ISREG(file.st_mode) &&
	       !is_mapped_file(map, map->name, &file);
}

/*
 * The mapped file has no known build id, and for us its path means an unrelated file, whose
 * symbols reports would take. So pass the record on with the path by which we reach the file
 * or, if there is none, below a directory that does not exist.
 */
static void pass_with_other_path(struct stage *stage, const struct op_mmap2_record *map)
{
	char path[RECORD_TEXT_MAX] = "";
	union record_buffer record;
	struct stat file;

	if (readlink(mapping_link(map).path, path, sizeof(path) - 1) < 0 || stat(path, &file) ||
	    !is_mapped_file(map, path, &file))
		snprintf(path, sizeof(path), OTHER_ROOT "%s", map->name);
	make_mapping(&record, record_sample_id(&map->header), path);
	record.header.misc = map->header.misc;
	memcpy(&record.map.pid, &map->pid,
	       offsetof(struct op_mmap2_record, name) - offsetof(struct op_mmap2_record, pid));
	stage_pass_record(stage, &record.header);
}

/* Kept out of line, so that the files that were just checked do not pay for its large frame. */
static __attribute__((noinline)) void look_up(struct stage *stage, struct perf_event_header *record)
{
	struct op_mmap2_record *map = (struct op_mmap2_record *)record;

	if (map->pid == OP_KERNEL_PID) {
		if (!after_prefix(map->name, OP_KERNEL_MAP_PREFIX))
			add_to_module_mapping(map);
	} else if (add_to_user_mapping(map) && path_is_taken(map)) {
		pass_with_other_path(stage, map);
		return;
	}
	stage_pass_record(stage, record);
}

static void take_record(struct stage *stage, struct perf_event_header *record)
{
	if (record->type != PERF_RECORD_MMAP2 || record->misc & PERF_RECORD_MISC_MMAP_BUILD_ID ||
	    add_from_checked_file((struct op_mmap2_record *)record))
		stage_pass_record(stage, record);
	else
		look_up(stage, record);
}

const struct stage_ops build_ids_stage = {
	.take_record = take_record,
};
