// SPDX-License-Identifier: GPL-2.0
/* Splits, looks up and matches words from the command line. */
#include "tools/host/common/base/words.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/common/base/string_pool.h"

void op_add_words(struct op_word_list *words, const char *list)
{
	char *item = op_format("%s", list);
	size_t length = 0;
	int depth = 0;

	do {
		depth += (*list == '(' || *list == '<') - (*list == ')' || *list == '>');
		if (*list == '\\' && list[1] == ',') {
			item[length++] = *++list;
		} else if (*list && (*list != ',' || depth > 0)) {
			item[length++] = *list;
		} else {
			op_push(&words->items) = op_keep(op_copy(item, length));
			length = 0;
		}
	} while (*list++);
	free(item);
}

bool op_matches(const char *pattern, const char *text, int flags)
{
	return !strcmp(pattern, text) || !fnmatch(pattern, text, flags);
}

size_t op_choose(const char *option, const char *word, const char *choices)
{
	const char *choice = choices;

	for (size_t i = 0; *choice; i++) {
		size_t length = strcspn(choice, ",");

		if (strlen(word) == length && !strncasecmp(word, choice, length))
			return i;
		choice += length + strspn(choice + length, ", ");
	}
	op_die_usage("--%s does not know '%s'; it takes %s", option, word, choices);
}

double op_parse_percent(const char *option, const char *text)
{
	char *end;
	double percent = strtod(text, &end);

	if (end == text || (*end && strcmp(end, "%") != 0) || !(percent >= 0 && percent <= 100))
		op_die_usage("--%s takes a percentage from 0 to 100, not '%s'", option, text);
	return percent;
}
