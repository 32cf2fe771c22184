// SPDX-License-Identifier: GPL-2.0
/* Marks a recording as unfinished while it is written, and repairs one that was left so. */
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/common/record_build.h"
#include "tools/common/record_walk.h"
#include "tools/common/record_write.h"
#include "tools/common/zstd_frame.h"
#include "tools/device/os/files.h"
#include "tools/device/os/text.h"
#include "tools/device/session/repair.h"

#define MARK_FILE	".unfinished"
#define MARK_DIGITS	20
#define FIRST_RECORD	((off_t)sizeof(struct op_stream_header))
#define EARLY_END \
	"The recording ends early: its recorder was killed, lost power or could not write. " \
	"Samples after the last dump may be missing."

/* A name that does not fit is left too long, so that the file system refuses it. */
static const char *mark_name(const char *name)
{
	static char mark[NAME_MAX + 2];

	if (!strcmp(name, OP_RECORDING_FILE))
		return MARK_FILE;
	snprintf(mark, sizeof(mark), ".%s" MARK_FILE, name);
	return mark;
}

static int lock(int mark)
{
	return fcntl(mark, F_SETLK, &(struct flock){ .l_type = F_WRLCK, .l_whence = SEEK_SET });
}

static int write_size(int mark, uint64_t size)
{
	char text[MARK_DIGITS + 1];

	snprintf(text, sizeof(text), "%0*" PRIu64, MARK_DIGITS, size);
	return pwrite(mark, text, MARK_DIGITS, 0) == MARK_DIGITS ? 0 : -1;
}

int repair_mark_create(int dir, const char *name)
{
	int mark = create_file(dir, mark_name(name), 0600);

	if (mark >= 0 && (lock(mark) || write_size(mark, FIRST_RECORD)))
		close_fd(&mark);
	return mark;
}

/* Sync the size too: repair starts there, and from a stale size it could drop a good record. */
void repair_mark_advance(int mark, uint64_t synced_size)
{
	if (!write_size(mark, synced_size))
		sync_file(mark);
}

void repair_mark_remove(int dir, const char *name)
{
	unlinkat(dir, mark_name(name), 0);
	sync_file(dir);
}

static off_t read_size(int mark, off_t file_size)
{
	char text[MARK_DIGITS + 1] = "";
	uint64_t size;

	if (pread(mark, text, MARK_DIGITS, 0) == MARK_DIGITS &&
	    parse_number(text, 10, file_size, &size) && size > FIRST_RECORD)
		return (off_t)size;
	return FIRST_RECORD;
}

static bool has_known_type(const struct perf_event_header *header)
{
	bool is_kernels = header->type && header->type < PERF_RECORD_MAX;
	bool is_tools = header->type >= OP_RECORD_ATTR && header->type <= RECORD_COMPRESSED;

	return is_kernels || is_tools;
}

/* Returns the offset at which the intact records end, or -1 if the file cannot be read. */
static off_t find_end(int fd, off_t start)
{
	static __u64 buffer[RECORD_SIZE_LIMIT / sizeof(__u64)];
	struct record_walk walk = record_walk_over(buffer, 0);
	off_t last = start, end = start;

	if (lseek(fd, start, SEEK_SET) < 0)
		return -1;
	for (;;) {
		struct perf_event_header *record;
		enum walk_step step = record_walk_next(&walk, &record);

		/*
		 * After a power cut, blocks that never reached the disk hold zeros or junk. The
		 * bad block may have begun inside the previous record, so drop that too.
		 */
		if (step == WALK_DAMAGED || (record && !has_known_type(record)))
			return last;
		if (step == WALK_INCOMPLETE) {
			ssize_t got = record_walk_refill(&walk, fd, buffer, sizeof(buffer));

			if (got <= 0)
				return got ? -1 : end;
			continue;
		}
		if (record->type == RECORD_COMPRESSED &&
		    !zstd_frame_looks_whole((uint8_t *)(record + 1), record->size - sizeof(*record)))
			return end;
		last = end;
		end += record->size;
	}
}

static void note_early_end(int fd, off_t end)
{
	union record_buffer note;
	bool is_torn;

	make_note(&note, OP_NOTE_WARNING, EARLY_END);
	if (lseek(fd, end, SEEK_SET) == end)
		record_write(fd, &note, note.header.size, NULL, &is_torn);
	sync_file(fd);
}

/* Since the crash, the name may have been given to a file that is no stream of ours. */
static bool is_stream(int fd)
{
	struct op_stream_header header;

	return pread(fd, &header, sizeof(header), 0) == sizeof(header) &&
	       header.magic == OP_STREAM_MAGIC && header.size == sizeof(header);
}

/* Truncates the file after its last intact record. Returns the new size, or -1. */
static off_t truncate_tail(int fd, int mark)
{
	struct stat status, marked;
	off_t end;

	/* In a shared directory such as /tmp, another user could have made the mark. */
	if (fstat(fd, &status) || fstat(mark, &marked) || marked.st_uid != status.st_uid ||
	    !is_stream(fd))
		return -1;
	end = find_end(fd, read_size(mark, status.st_size));
	return end < 0 || ftruncate(fd, end) || sync_file(fd) ? -1 : end;
}

bool repair_recording(int dir, const char *name)
{
	int mark = open_plain_file(dir, mark_name(name), O_RDWR);
	off_t end;
	int fd;

	/*
	 * A locked mark belongs to a live recorder. One that finishes unlinks the mark before
	 * it unlocks it, so check that the name still exists once we have the lock.
	 */
	if (mark < 0 || lock(mark) || !name_refers_to(dir, mark_name(name), mark)) {
		close_fd(&mark);
		return false;
	}
	fd = open_plain_file(dir, name, O_RDWR);
	end = fd < 0 ? -1 : truncate_tail(fd, mark);
	/* Remove the mark first: on a full disk, that frees the block that the note needs. */
	if (end >= 0)
		repair_mark_remove(dir, name);
	close_fd(&mark);
	if (end >= 0)
		note_early_end(fd, end);
	close_fd(&fd);
	return end >= 0;
}
