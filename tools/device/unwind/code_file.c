// SPDX-License-Identifier: GPL-2.0
/*
 * Opens mapped files for the unwinder. A file is mapped read-only, so its pages are the ones
 * that the profiled process already has in memory.
 */
#include <limits.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/sysmacros.h>

#include "driver/uapi/build_id_note.h"
#include "tools/common/mapping_name.h"
#include "tools/device/os/clock.h"
#include "tools/device/os/files.h"
#include "tools/device/os/mapped_file.h"
#include "tools/device/os/proc_maps.h"
#include "tools/device/unwind/code_file.h"
#include "tools/device/unwind/function_index.h"

#define BUCKETS		128
#define IDLE_NS		(5000 * NS_PER_MS)
/* The unwinder's caches and indexes for all open files may take this much. */
#define MEMORY_LIMIT	(2 << 20)

/* What exists of a file only while it is open. */
struct open_file {
	struct code_file *file;
	struct open_file *next;
	uint64_t changed;		/* the file's ctime */
	bool was_used;			/* since the last check for idle files */
	bool is_vdso;
	struct elf_image image;
	struct function_index functions;
	struct op_code code;
};

struct code_file {
	struct code_file *next;
	unsigned int users;
	struct open_file *open;
	/* Mappings older than this are known to be of the open file, or else to be unreadable. */
	uint64_t checked;
	bool is_anonymous;
	uint32_t failed_pid;		/* the last process through which it could not be opened */
	struct op_mmap2_record map;	/* only its name and its inode or build id are used */
};

static struct code_file *buckets[BUCKETS];
static struct open_file *open_files;

static struct code_file **bucket_of(const struct op_mmap2_record *map)
{
	return &buckets[map->file.inode % BUCKETS];
}

struct code_file *code_file_get(const struct op_mmap2_record *map)
{
	size_t size = sizeof(*map) + strlen(map->name) + 1;
	struct code_file *file = *bucket_of(map);

	while (file && (memcmp(&file->map.file, &map->file, sizeof(map->file)) != 0 ||
			strcmp(file->map.name, map->name) != 0))
		file = file->next;
	if (!file) {
		file = calloc(1, offsetof(struct code_file, map) + size);
		if (!file)
			return NULL;
		memcpy(&file->map, map, size);
		file->is_anonymous = is_anonymous_mapping(map->name);
		file->next = *bucket_of(map);
		*bucket_of(map) = file;
	}
	file->users++;
	return file;
}

void code_file_hold(struct code_file *file)
{
	file->users++;
}

void code_file_put(struct code_file *file)
{
	struct code_file **link = bucket_of(&file->map);

	if (--file->users)
		return;
	while (*link != file)
		link = &(*link)->next;
	*link = file->next;
	free(file);
}

static struct op_cursor bytes_at(void *context, uint64_t address)
{
	const struct open_file *open = context;

	return elf_image_at(&open->image, address);
}

static bool function_at(void *context, uint64_t address, struct op_function *function)
{
	struct open_file *open = context;

	return function_index_find(&open->functions, &open->image, address, function);
}

/* A compressed section is left out: the workstation will unwind the stacks that need it. */
static struct op_section find_section(const struct elf_image *image, const char *name)
{
	Elf64_Shdr section;

	if (!elf_image_find_section(image, name, &section) || section.sh_flags & SHF_COMPRESSED)
		return (struct op_section){};
	return (struct op_section){
		elf_image_range(image, section.sh_offset, section.sh_size), section.sh_addr,
	};
}

static struct op_section find_segment(const struct elf_image *image, uint32_t type)
{
	Elf64_Phdr segment;

	for (unsigned int i = 0; type && elf_image_segment(image, i, &segment); i++) {
		if (segment.p_type == type)
			return (struct op_section){
				elf_image_range(image, segment.p_offset, segment.p_filesz),
				segment.p_vaddr,
			};
	}
	return (struct op_section){};
}

static bool open_code(struct open_file *open, const void *bytes, size_t size)
{
	const struct elf_image *image = &open->image;
	struct op_code_source source = {
		.context = open, .bytes_at = bytes_at, .function_at = function_at,
	};

	if (!elf_image_open(&open->image, bytes, size))
		return false;
	source.machine = op_machine_of_elf(image->header.e_machine, image->is_64_bit);
	if (!source.machine)
		return false;
	open->functions.mode_bit = source.machine->mode_bit;
	source.entry = image->header.e_entry;
	source.is_go = find_section(image, ".go.buildinfo").bytes.left;
	source.eh_frame = find_section(image, ".eh_frame");
	source.eh_frame_hdr = find_segment(image, PT_GNU_EH_FRAME);
	source.debug_frame = find_section(image, ".debug_frame").bytes;
	source.machine_table = find_segment(image, source.machine->table_segment);
	return op_code_open(&open->code, &source);
}

/* Returns NULL if the bytes are no code that the unwinder knows. */
static struct open_file *add_open_file(struct code_file *file, const void *bytes, size_t size)
{
	struct open_file *open = calloc(1, sizeof(*open));

	if (!open || !open_code(open, bytes, size)) {
		free(open);
		return NULL;
	}
	code_file_hold(file);
	open->file = file;
	open->next = open_files;
	open_files = open;
	return open;
}

/* The vdso is no file. Ours is the same as that of every process with our word size. */
static struct open_file *open_vdso(struct code_file *file, const struct op_mmap2_record *map)
{
	size_t size;
	const void *bytes = vdso_of_mapping(map, &size);
	struct open_file *open = file->open;

	if (bytes && !open)
		open = add_open_file(file, bytes, size);
	if (open)
		open->is_vdso = true;
	return bytes ? open : NULL;
}

static bool has_build_id(const struct code_file *file)
{
	return file->map.header.misc & PERF_RECORD_MISC_MMAP_BUILD_ID;
}

/* A mapping from a chroot or a container has a build id in place of an inode. */
static bool is_recorded_build(const struct code_file *file, const void *bytes, size_t size)
{
	struct elf_image image;
	Elf64_Phdr segment;

	if (!elf_image_open(&image, bytes, size))
		return false;
	for (unsigned int i = 0; elf_image_segment(&image, i, &segment); i++) {
		struct op_cursor notes = elf_image_range(&image, segment.p_offset, segment.p_filesz);
		const __u8 *id = NULL;
		size_t id_size = 0;

		if (segment.p_type == PT_NOTE && notes.at)
			id = op_find_build_id(notes.at, notes.left, false, &id_size);
		if (id)
			return id_size >= file->map.build_id.size &&
			       !memcmp(id, file->map.build_id.bytes, file->map.build_id.size);
	}
	return false;
}

static int open_descriptor(const struct code_file *file, const struct op_mmap2_record *map,
			   struct stat *status)
{
	struct op_mmap2_record linked = {};
	struct mapping_link link;
	const char *path;
	int fd;

	if (!has_build_id(file)) {
		fd = open_mapped_file(&file->map, file->map.name, status);
		return fd < 0 ? open_mapped_file(&file->map, mapping_link(map).path, status) : fd;
	}
	/*
	 * Take whichever file the process has there now or, once it has ended, the one at the
	 * path. The caller compares its build id.
	 */
	link = mapping_link(map);
	path = stat(link.path, status) ? file->map.name : link.path;
	if (stat(path, status))
		return -1;
	linked.file.major = major(status->st_dev);
	linked.file.minor = minor(status->st_dev);
	linked.file.inode = status->st_ino;
	return open_mapped_file(&linked, path, status);
}

/* Opens the file, unless it is open and has not been rewritten since. False if out of reach. */
static bool refresh(struct code_file *file, const struct op_mmap2_record *map)
{
	struct open_file *open = file->open;
	struct stat status;
	int fd = open_descriptor(file, map, &status);
	void *bytes;

	if (fd < 0)
		return false;
	if (!open || open->changed != timespec_ns(status.st_ctim)) {
		bytes = status.st_size > SSIZE_MAX ? MAP_FAILED :
			mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
		open = NULL;
		if (bytes != MAP_FAILED &&
		    (!has_build_id(file) || is_recorded_build(file, bytes, status.st_size)))
			open = add_open_file(file, bytes, status.st_size);
		if (open)
			open->changed = timespec_ns(status.st_ctim);
		else if (bytes != MAP_FAILED)
			munmap(bytes, status.st_size);
	}
	close_fd(&fd);
	file->open = open;
	return true;
}

void code_file_locate(const struct code_mapping *mapping, uint32_t pid, uint64_t address,
		      struct op_location *location)
{
	struct code_file *file = mapping->file;
	const struct op_mmap2_record map = {
		.pid = pid, .start = mapping->start, .length = mapping->length,
	};
	bool is_vdso = !file->map.file.inode && !strcmp(file->map.name, "[vdso]");
	struct open_file *open;

	/* This runs for each frame. Naming every field spares it a call of memset() on ARM. */
	*location = (struct op_location){
		.code = NULL, .address = 0, .name = file->map.name, .executable = true,
		.vdso = is_vdso, .generated = file->is_anonymous,
	};
	if (is_vdso) {
		open = open_vdso(file, &map);
		file->open = open ?: file->open;
	} else {
		/* A deleted file is out of reach through a dead process, but not through others. */
		if ((file->map.file.inode || has_build_id(file)) && mapping->time >= file->checked &&
		    file->failed_pid != pid) {
			uint64_t now = now_ns();

			if (refresh(file, &map))
				file->checked = now;
			else
				file->failed_pid = pid;
		}
		open = mapping->time < file->checked || has_build_id(file) ? file->open : NULL;
	}
	if (open && elf_image_address_of(&open->image,
					 address - mapping->start + (is_vdso ? 0 : mapping->pgoff),
					 &location->address)) {
		location->code = &open->code;
		open->was_used = true;
	}
}

static void close_file(struct open_file *open)
{
	if (open->file->open == open) {
		open->file->open = NULL;
		open->file->checked = 0;
	}
	code_file_put(open->file);
	op_code_close(&open->code);
	function_index_free(&open->functions);
	if (!open->is_vdso)
		munmap((void *)open->image.bytes.at, open->image.bytes.left);
	free(open);
}

static void close_files(bool even_used)
{
	for (struct open_file **link = &open_files, *open; (open = *link);) {
		if (open->was_used && !even_used) {
			open->was_used = false;
			link = &open->next;
		} else {
			*link = open->next;
			close_file(open);
		}
	}
}

void code_files_close(void)
{
	close_files(true);
}

/* Reading a mapped file raises SIGBUS if the file has been truncated, or its disk fails. */
static sigjmp_buf unreadable_file;
static volatile sig_atomic_t is_reading;
static struct sigaction earlier_action;

static void on_bus_error(int number)
{
	if (is_reading)
		siglongjmp(unreadable_file, 1);
	sigaction(number, &earlier_action, NULL);
	raise(number);
}

void code_files_read(void (*read)(void *context), void *context)
{
	static bool is_guarded;

	if (!is_guarded)
		sigaction(SIGBUS, &(struct sigaction){ .sa_handler = on_bus_error, .sa_flags = SA_NODEFER },
			  &earlier_action);
	is_guarded = true;
	if (sigsetjmp(unreadable_file, false)) {
		is_reading = false;
		code_files_close();
		return;
	}
	is_reading = true;
	read(context);
	is_reading = false;
}

void code_files_close_idle(void)
{
	static uint64_t last_check;
	uint64_t now = now_ns();

	if (now - last_check < IDLE_NS)
		return;
	last_check = now;
	close_files(false);
}

void code_files_trim(void)
{
	size_t bytes = 0;

	/* An index does not grow with use, and would be rebuilt at once, so it is not counted. */
	for (const struct open_file *open = open_files; open; open = open->next)
		bytes += sizeof(*open) + open->code.steps.count * sizeof(struct op_step) +
			 open->code.functions->bytes;
	if (bytes > MEMORY_LIMIT)
		code_files_close();
}
