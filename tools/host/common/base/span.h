/* SPDX-License-Identifier: GPL-2.0 */
/* A span of time as the user writes it: START,END. */
#ifndef OPROFILE_HOST_COMMON_BASE_SPAN_H
#define OPROFILE_HOST_COMMON_BASE_SPAN_H

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

#define OP_NS_PER_SECOND	1000000000LL

enum op_moment_kind {
	OP_MOMENT_OPEN,			/* left empty */
	OP_MOMENT_ELAPSED,		/* from the first sample */
	OP_MOMENT_EPOCH,		/* from here on, they are times of the wall clock */
	OP_MOMENT_DATE,
	OP_MOMENT_DAY_OF_YEAR,		/* a date without its year, as syslog writes it */
	OP_MOMENT_TIME_OF_DAY,
};

struct op_moment {
	enum op_moment_kind kind;
	int64_t ns;			/* with a calendar time, only the fraction of its second */
	struct tm calendar;
	bool has_zone;			/* calendar.tm_gmtoff applies, not the local time zone */
};

/* A span includes its start and not its end, so that adjacent spans share no sample. */
struct op_span {
	const char *text;		/* NULL if no span was given */
	struct op_moment start, end;
};

/* Exits with a usage error if @text is no span. @text is not copied. */
struct op_span op_parse_span(const char *text);

static inline bool op_is_wall_time(const struct op_moment *moment)
{
	return moment->kind >= OP_MOMENT_EPOCH;
}

/*
 * Returns a time of the wall clock in nanoseconds since the epoch. If it lacks its day or
 * year, it gets the one that puts it closest to @near_ns.
 */
int64_t op_wall_time_of(const struct op_moment *moment, int64_t near_ns);
/* Returns a text such as "2024-03-01 14:02:07.250 +0100", in the local time zone. */
const char *op_wall_time_text(int64_t ns);

#endif /* OPROFILE_HOST_COMMON_BASE_SPAN_H */
