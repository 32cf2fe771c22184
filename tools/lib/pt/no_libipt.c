// SPDX-License-Identifier: GPL-2.0
/*
 * Replaces the files that need libipt when the tools are built without it.
 * op_pt_start() refuses every bundle, so the other functions are empty.
 */
#include "tools/lib/pt/decode.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

int op_pt_start(struct op_pt_bundle *bundle, struct op_error *error)
{
	return op_fail(error,
		       "%s is an Intel PT bundle, and these tools were built without libipt; install libipt-dev and build them again, or use an x86 machine",
		       bundle->recording->name);
}

void op_pt_stop(struct op_pt_bundle *bundle) { }
void op_pt_share_code(struct op_pt_bundle *bundle, struct op_pt_process *process) { }
void op_pt_split(const struct op_pt_bundle *bundle, struct op_pt_trace *trace) { }
void op_pt_decoder_close(struct op_pt_decoder *decoder) { }

bool op_pt_apply_errata(struct op_pt_bundle *bundle)
{
	return false;
}

struct op_pt_decoder *op_pt_decoder_open(const struct op_pt_bundle *bundle,
					 const struct op_pt_thread *thread)
{
	return NULL;
}

bool op_pt_next(struct op_pt_decoder *decoder, struct op_pt_item *item)
{
	return false;
}

struct op_pt_decoder_stats op_pt_decoder_stats(const struct op_pt_decoder *decoder)
{
	return (struct op_pt_decoder_stats){};
}
