/* SPDX-License-Identifier: GPL-2.0 */
/* Decodes one thread of a bundle into items. Memory does not grow with their number. */
#ifndef OPROFILE_LIB_PT_DECODE_H
#define OPROFILE_LIB_PT_DECODE_H

#include "tools/lib/pt/bundle.h"
#include "tools/lib/pt/item.h"

struct op_pt_decoder_stats {
	uint64_t blocks;
	uint64_t tsc_errors;		/* blocks whose TSC was missing or went back */
	size_t peak_bytes;		/* of heap memory, including the thread's plan */
};

struct op_pt_decoder;

struct op_pt_decoder *op_pt_decoder_open(const struct op_pt_bundle *bundle,
					 const struct op_pt_thread *thread);
/* Gives the next item; false at the end. A damaged trace gives error items, and goes on. */
bool op_pt_next(struct op_pt_decoder *decoder, struct op_pt_item *item);
/* The statistics of what has been decoded so far. */
struct op_pt_decoder_stats op_pt_decoder_stats(const struct op_pt_decoder *decoder);
void op_pt_decoder_close(struct op_pt_decoder *decoder);

#endif /* OPROFILE_LIB_PT_DECODE_H */
