/* SPDX-License-Identifier: GPL-2.0 */
/* One thread of a bundle as a sequence of items. Memory does not grow with the instructions. */
#ifndef OPROFILE_LIB_PT_DECODE_H
#define OPROFILE_LIB_PT_DECODE_H

#include "tools/lib/pt/bundle.h"
#include "tools/lib/pt/item.h"

struct op_pt_decoder_stats {
	uint64_t blocks;
	uint64_t tsc_errors;		/* blocks whose TSC was missing or went back */
	size_t peak_bytes;		/* of the heap, with the thread's tables */
};

struct op_pt_decoder;

struct op_pt_decoder *op_pt_decoder_open(const struct op_pt_bundle *bundle,
					 const struct op_pt_thread *thread);
/* False at the end. Damage is never a failure: it gives an error item. */
bool op_pt_next(struct op_pt_decoder *decoder, struct op_pt_item *item);
/* Of what has been decoded so far. */
struct op_pt_decoder_stats op_pt_decoder_stats(const struct op_pt_decoder *decoder);
void op_pt_decoder_close(struct op_pt_decoder *decoder);

#endif /* OPROFILE_LIB_PT_DECODE_H */
