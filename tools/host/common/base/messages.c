// SPDX-License-Identifier: GPL-2.0
/* Prints messages and the progress line, so that neither overwrites the other. */
#include "tools/host/common/base/messages.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include "tools/host/common/base/text.h"
#include "tools/lib/base/stopwatch.h"

#define PROGRESS_DELAY	0.5

static bool progress_shown;

void op_show_progress(uint64_t samples, double share)
{
	static double due;
	double now = op_seconds();

	if (now < due)
		return;
	if (due > 0 && isatty(STDERR_FILENO)) {
		fprintf(stderr, "\r%" PRIu64 " samples", samples);
		if (share >= 0)
			fprintf(stderr, ", %.0f%%", 100 * share);
		progress_shown = true;
	}
	due = now + PROGRESS_DELAY;
}

void op_clear_progress(void)
{
	if (progress_shown)
		fputs("\r\033[K", stderr);
	progress_shown = false;
}

OP_PRINTF(1, 0) static void say(const char *format, va_list arguments, bool point_to_help)
{
	char text[8192], *line;

	vsnprintf(text, sizeof(text), format, arguments);
	op_clear_progress();
	line = op_format("%s: %s%s", program_invocation_short_name, text,
			 point_to_help ? "; see --help" : "");
	op_put_wrapped(stderr, line);
	free(line);
}

/* Uses _exit(): under exit(), a leak checker would report the unfinished work as leaks. */
_Noreturn static void give_up(int status)
{
	fflush(NULL);
	_exit(status);
}

void op_warn(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say(format, arguments, false);
	va_end(arguments);
}

void op_die(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say(format, arguments, false);
	va_end(arguments);
	give_up(EXIT_FAILURE);
}

void op_die_usage(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say(format, arguments, true);
	va_end(arguments);
	give_up(OP_EXIT_USAGE);
}
