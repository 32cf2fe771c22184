// SPDX-License-Identifier: GPL-2.0
/* Parses seconds, dates and times of day, and converts between them and nanoseconds. */
#include "tools/host/common/base/span.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/common/base/string_pool.h"

#define BLANKS		" \t"
/* The most seconds, about 285 years, whose nanoseconds fit in 63 bits. */
#define MAX_SECONDS	9000000000LL

/* Takes an optional decimal fraction, and returns it in billionths. */
static int64_t take_fraction(const char **text)
{
	int64_t fraction = 0, unit = OP_NS_PER_SECOND;

	if (**text != '.')
		return 0;
	while (isdigit((unsigned char)*++*text)) {
		unit /= 10;
		fraction += unit * (**text - '0');
	}
	return fraction;
}

static bool parse_seconds(const char *text, int64_t *ns)
{
	int64_t seconds = 0;

	if (!isdigit((unsigned char)text[*text == '.']))
		return false;
	for (; isdigit((unsigned char)*text); text++) {
		seconds = seconds * 10 + *text - '0';
		if (seconds > MAX_SECONDS)
			return false;
	}
	*ns = seconds * OP_NS_PER_SECOND + take_fraction(&text);
	if (!strcmp(text, "ms"))
		*ns /= 1000;
	return !*text || !strcmp(text, "s") || !strcmp(text, "ms");
}

static bool parse_calendar(const char *text, const char *layout, struct op_moment *moment)
{
	text = strptime(text, layout, &moment->calendar);
	if (text && *text == ':') {
		text = strptime(text, ":%S", &moment->calendar);
		moment->ns = text ? take_fraction(&text) : 0;
	}
	moment->has_zone = text && *text;
	if (moment->has_zone)
		text = strptime(text, " %z", &moment->calendar);
	return text && !*text;
}

static struct op_moment parse_moment(const char *text, size_t length)
{
	static const struct {
		const char *layout;
		enum op_moment_kind kind;
	} layouts[] = {
		{ "%H:%M", OP_MOMENT_TIME_OF_DAY },
		{ "%Y-%m-%dT%H:%M", OP_MOMENT_DATE },
		{ "%Y-%m-%d %H:%M", OP_MOMENT_DATE },
		{ "%b %d %H:%M", OP_MOMENT_DAY_OF_YEAR },
	};
	struct op_moment moment = {};

	while (length && strchr(BLANKS, text[length - 1]))
		length--;
	text = op_keep(op_copy(text, length));
	text += strspn(text, BLANKS);
	if (!*text)
		return moment;
	moment.kind = *text == '@' ? OP_MOMENT_EPOCH : OP_MOMENT_ELAPSED;
	if (parse_seconds(text + (*text == '@'), &moment.ns))
		return moment;
	for (size_t i = 0; i < OP_COUNT(layouts); i++) {
		moment = (struct op_moment){ layouts[i].kind };
		if (parse_calendar(text, layouts[i].layout, &moment))
			return moment;
	}
	op_die_usage("'%s' is not a time; give seconds from the first sample, as 1.5, or a clock time, as 14:02:07.5 or 2024-03-01T14:02:07Z",
		     text);
}

struct op_span op_parse_span(const char *text)
{
	const char *comma = strchr(text, ',');
	struct op_span span = { text };

	if (!comma || strchr(comma + 1, ','))
		op_die_usage("a span of time is START,END, as 1.5,3 or 1.5, or ,3; not '%s'", text);
	span.start = parse_moment(text, comma - text);
	span.end = parse_moment(comma + 1, strlen(comma + 1));
	if (span.start.kind == OP_MOMENT_ELAPSED && span.end.kind == OP_MOMENT_ELAPSED &&
	    span.end.ns <= span.start.ns)
		op_die_usage("the span %s must end after it starts; END is a time, not a length", text);
	return span;
}

/* Returns the moment in seconds since the epoch, @step days or years away from @near. */
static int64_t seconds_of(const struct op_moment *moment, time_t near, int step)
{
	long zone = moment->calendar.tm_gmtoff;
	struct tm calendar = moment->calendar, then = {};

	if (moment->has_zone)
		gmtime_r(&(time_t){ near + zone }, &then);
	else
		localtime_r(&near, &then);
	if (moment->kind == OP_MOMENT_DAY_OF_YEAR)
		calendar.tm_year = then.tm_year + step;
	if (moment->kind == OP_MOMENT_TIME_OF_DAY) {
		calendar.tm_year = then.tm_year;
		calendar.tm_mon = then.tm_mon;
		calendar.tm_mday = then.tm_mday + step;
	}
	calendar.tm_isdst = -1;
	return moment->has_zone ? timegm(&calendar) - zone : mktime(&calendar);
}

int64_t op_wall_time_of(const struct op_moment *moment, int64_t near_ns)
{
	int64_t near = near_ns / OP_NS_PER_SECOND, best;

	if (moment->kind == OP_MOMENT_EPOCH)
		return moment->ns;
	best = seconds_of(moment, near, 0);
	for (int step = -1; step <= 1; step += 2) {
		int64_t other = seconds_of(moment, near, step);

		if (llabs(other - near) < llabs(best - near))
			best = other;
	}
	if (llabs(best) > MAX_SECONDS)
		return best < 0 ? INT64_MIN : INT64_MAX;
	return best * OP_NS_PER_SECOND + moment->ns;
}

const char *op_wall_time_text(int64_t ns)
{
	struct tm calendar = {};
	char date[32], zone[16];

	ns = ns < 0 ? 0 : ns;
	localtime_r(&(time_t){ ns / OP_NS_PER_SECOND }, &calendar);
	strftime(date, sizeof(date), "%F %T", &calendar);
	strftime(zone, sizeof(zone), "%z", &calendar);
	return op_keep(op_format("%s.%03d %s", date, (int)(ns % OP_NS_PER_SECOND / 1000000), zone));
}
