/* SPDX-License-Identifier: GPL-2.0 */
/* Parses the numbers and thread ids that the subcommands take. */
#ifndef OPROFILE_HOST_OPTRACE_OPERANDS_H
#define OPROFILE_HOST_OPTRACE_OPERANDS_H

#include "tools/lib/base/util.h"

#define NO_SUCH_THREAD	"not traced"

/* The operands [TID... | all]. If neither is given, each subcommand has its own default. */
struct thread_choice {
	OP_VEC(uint32_t) tids;
	bool all;
};

struct thread_choice choose_threads(int count, char **operands);
/* Parses a decimal or hexadecimal number up to @limit, or exits with an error that names @what. */
uint64_t parse_number(const char *what, const char *text, uint64_t limit);

#endif /* OPROFILE_HOST_OPTRACE_OPERANDS_H */
