// SPDX-License-Identifier: GPL-2.0
/* Numbers and thread ids from the command line. */
#include "tools/host/optrace/operands.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/common/input.h"
#include "tools/host/common/shared_options.h"

uint64_t parse_number(const char *what, const char *text, uint64_t limit)
{
	uint64_t number;
	char *end;

	errno = 0;
	number = strtoull(text, &end, strncasecmp(text, "0x", 2) ? 10 : 16);
	if (!isdigit((unsigned char)text[0]) || *end || errno || number > limit)
		op_die_usage("%s must be a number from 0 to %llu, not '%s'", what,
			     (unsigned long long)limit, text);
	return number;
}

static bool is_thread(const char *word)
{
	return !word[strspn(word, "0123456789")] || !strcmp(word, "all");
}

struct thread_choice choose_threads(int count, char **operands)
{
	struct thread_choice choice = {};

	if (count && !is_thread(operands[0]) && op_operand_is_recording(operands[0])) {
		op_add_input(*operands++);
		count--;
	}
	choice.all = count == 1 && !strcmp(operands[0], "all");
	for (int i = 0; i < count && !choice.all; i++)
		op_push(&choice.tids) = strcmp(operands[i], "-1") ?
					parse_number("a TID", operands[i], UINT32_MAX) : OP_NO_TASK;
	return choice;
}
