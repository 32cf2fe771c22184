// SPDX-License-Identifier: GPL-2.0
/* Writes and reads the daemon's log. */
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "tools/device/os/files.h"
#include "tools/device/os/text.h"
#include "tools/device/session/daemon_log.h"

#define NEW_RECORDING	"a new recording begins"
#define TAIL_SIZE	16384
#define MAX_SIZE	(4 * (off_t)TAIL_SIZE)
#define SPARE_ROOM	4096
#define SECONDS_PER_DAY	86400

/* Lets a full disk still be logged. Not every file system supports this, so ignore errors. */
static void preallocate(void)
{
	fallocate(STDERR_FILENO, FALLOC_FL_KEEP_SIZE, lseek(STDERR_FILENO, 0, SEEK_END), SPARE_ROOM);
}

int log_open(const struct session *session)
{
	int fd = open_plain_file(session->samples, SESSION_LOG, O_RDWR | O_APPEND | O_CREAT);

	if (fd < 0)
		return fail("cannot write %s/" SESSION_SAMPLES "/" SESSION_LOG ": %s", session->path,
			    errno == ELOOP ? "it is a link or a special file; remove it" :
					     strerror(errno));
	dup2(fd, STDERR_FILENO);
	close_fd(&fd);
	preallocate();
	return 0;
}

static void keep_tail(off_t size)
{
	char tail[TAIL_SIZE];
	const char *line_end;

	if (pread(STDERR_FILENO, tail, TAIL_SIZE, size - TAIL_SIZE) != TAIL_SIZE ||
	    ftruncate(STDERR_FILENO, 0))
		return;
	log_remark("older lines were dropped, to keep the log short");
	line_end = memchr(tail, '\n', TAIL_SIZE);
	if (line_end)
		write_fully(STDERR_FILENO, line_end + 1, tail + TAIL_SIZE - line_end - 1);
	preallocate();
}

void log_trim(void)
{
	off_t size = lseek(STDERR_FILENO, 0, SEEK_END);

	if (size > MAX_SIZE)
		keep_tail(size);
}

static int days_in_month(int year, int month)
{
	static const char usual[] = { 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31 };

	return usual[month] + (month == 1 && !(year % 4) && (year % 100 || !(year % 400)));
}

/* Avoids gmtime(), which links time zones, scanf and floating point into a static glibc build. */
static void format_utc(char *text, size_t size, time_t now)
{
	int day = (int)(now / SECONDS_PER_DAY), second = (int)(now % SECONDS_PER_DAY);
	int year = 1970, month = 0;

	while (day >= days_in_month(year, month)) {
		day -= days_in_month(year, month);
		month = (month + 1) % 12;
		year += !month;
	}
	snprintf(text, size, "%04d-%02d-%02dT%02d:%02d:%02dZ", year, month + 1, day + 1,
		 second / 3600, second / 60 % 60, second % 60);
}

void log_remark(const char *format, ...)
{
	char now[80], text[256];
	va_list arguments;

	format_utc(now, sizeof(now), time(NULL));
	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	fprintf(stderr, "%s %s\n", now, text);
}

void log_new_recording(void)
{
	log_remark(NEW_RECORDING);
}

int log_show_problems(const struct session *session)
{
	int fd = open_plain_file(session->samples, SESSION_LOG, O_RDONLY);
	char tail[TAIL_SIZE + 1] = "";
	char *rest = tail, *line;
	int result = 0;
	ssize_t got;
	off_t size;

	if (fd < 0)
		return 0;
	size = lseek(fd, 0, SEEK_END);
	got = pread(fd, tail, TAIL_SIZE, size > TAIL_SIZE ? size - TAIL_SIZE : 0);
	if (got < 0)
		warn_user("cannot read the daemon's log: %s", strerror(errno));
	close_fd(&fd);
	/* A power cut can leave NUL bytes in the log. Treat them as line ends. */
	for (ssize_t i = 0; i < got; i++)
		if (!tail[i])
			tail[i] = '\n';
	while ((line = strstr(rest, NEW_RECORDING "\n")))
		rest = line + strlen(NEW_RECORDING);
	while ((line = next_field(&rest, "\n"))) {
		const char *problem = after_prefix(line, "oprofiled: ");

		if (problem && after_prefix(problem, "warning: "))
			inform("%s", problem);
		else if (problem)
			result = fail("oprofiled failed: %s", problem);
	}
	return result;
}
