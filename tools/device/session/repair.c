// SPDX-License-Identifier: GPL-2.0
/* Marks a recording as unfinished while it is written, and repairs one that was left so. */
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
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

int repair_mark_create(int dir)
{
	int mark = create_file(dir, MARK_FILE, 0600);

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

void repair_mark_remove(int dir)
{
	unlinkat(dir, MARK_FILE, 0);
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
		record_write(fd, &note, note.header.size, &is_torn);
	sync_file(fd);
}

/* Truncates the file after its last intact record. Returns the new size, or -1. */
static off_t truncate_tail(int fd, int mark)
{
	struct stat status;
	off_t end;

	if (fstat(fd, &status) || status.st_size < FIRST_RECORD)
		return -1;
	end = find_end(fd, read_size(mark, status.st_size));
	return end < 0 || ftruncate(fd, end) || sync_file(fd) ? -1 : end;
}

bool repair_recording(int dir)
{
	int mark = open_plain_file(dir, MARK_FILE, O_RDWR);
	off_t end;
	int fd;

	/*
	 * A locked mark belongs to a live recorder. One that finishes unlinks the mark before
	 * it unlocks it, so check that the name still exists once we have the lock.
	 */
	if (mark < 0 || lock(mark) || !name_refers_to(dir, MARK_FILE, mark)) {
		close_fd(&mark);
		return false;
	}
	fd = open_plain_file(dir, OP_RECORDING_FILE, O_RDWR);
	end = fd < 0 ? -1 : truncate_tail(fd, mark);
	/* Remove the mark first: on a full disk, that frees the block that the note needs. */
	if (end >= 0)
		repair_mark_remove(dir);
	close_fd(&mark);
	if (end >= 0)
		note_early_end(fd, end);
	close_fd(&fd);
	return true;
}
