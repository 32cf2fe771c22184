/* SPDX-License-Identifier: GPL-2.0 */
/* Words from the command line: comma-separated lists, choices, percentages and patterns. */
#ifndef OPROFILE_HOST_COMMON_BASE_WORDS_H
#define OPROFILE_HOST_COMMON_BASE_WORDS_H

#include "tools/lib/base/util.h"

struct op_word_list {
	OP_VEC(const char *) items;
};

/*
 * Splits @list at commas and appends the items to @words. So that C++ names stay
 * whole, a comma inside () or <>, or after a backslash, does not split.
 */
void op_add_words(struct op_word_list *words, const char *list);
/*
 * Returns the index of @word in @choices, which is written as "a, b, c". Any
 * other word exits with a usage error that names @option.
 */
size_t op_choose(const char *option, const char *word, const char *choices);
/* Returns a number from 0 to 100, which "%" may follow. Any other text exits likewise. */
double op_parse_percent(const char *option, const char *text);
/* Whether @text equals @pattern, or matches it as a shell pattern. @flags go to fnmatch(). */
bool op_matches(const char *pattern, const char *text, int flags);

#endif /* OPROFILE_HOST_COMMON_BASE_WORDS_H */
