/* SPDX-License-Identifier: GPL-2.0 */
/* Takes the rules of a whole function, which the recorder then gives to the module. */
#ifndef OPROFILE_COMMON_UNWIND_RULE_SINK_H
#define OPROFILE_COMMON_UNWIND_RULE_SINK_H

#include "tools/common/unwind/frame_rule.h"

struct op_rule_sink {
	void *context;
	/* Comes first. Returns false if the rules of the function at @start are not wanted. */
	bool (*begin_function)(void *context, uint64_t start);
	/* Names the rule for the places that follow. */
	void (*begin_rule)(void *context, const struct op_rule *rule);
	op_places_found *interrupted, *returned_to;
};

#endif /* OPROFILE_COMMON_UNWIND_RULE_SINK_H */
