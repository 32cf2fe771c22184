// SPDX-License-Identifier: GPL-2.0
/* Makes a filter from the command line, and reports one that took nothing. */
#include "tools/host/optrace/filter.h"

#include <stdlib.h>

#include "tools/host/common/base/messages.h"

struct filter take_filter(int *argc, char **argv, int first)
{
	struct op_spec specs[2] = {};
	int kept = first;

	OP_VEC(char *) words = {};

	for (int i = first; i < *argc; i++) {
		if (op_starts_with(argv[i], "comm:"))
			op_push(&words) = argv[i];
		else
			argv[kept++] = argv[i];
	}
	*argc = kept;
	argv[kept] = NULL;
	op_spec_parse(specs, (int)words.count, words.at);
	op_spec_free(&specs[1]);
	free(words.at);
	return (struct filter){ specs[0] };
}

void filter_begin(struct filter *filter, struct op_recording *recording)
{
	filter->times = (struct op_sample_times){ recording, &filter->spec.span };
}

void filter_end(struct filter *filter)
{
	op_times_finish(&filter->times);
	op_require_span(&filter->times);
	if (filter->seen && !filter->taken)
		op_die("comm: matches no thread in %s%s", filter->times.recording->name,
		       filter->spec.span.text ? " within the span" : "");
	op_spec_free(&filter->spec);
}
