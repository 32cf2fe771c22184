/* SPDX-License-Identifier: GPL-2.0 */
/* The layout of the table in copies.S. */
#ifndef OPROFILE_PORTIO_COPIES_H
#define OPROFILE_PORTIO_COPIES_H

#define OP_COPY_SIZE		8

/* Each row has six instructions: in of 1, 2 and 4 bytes, then out of the same sizes. */
#define OP_COPY_ROW_LENGTH	6

/* Rows 0 to 255 are for the instructions that have that port as an immediate. */
#define OP_COPY_ROW_DX		256
#define OP_COPY_ROW_STRING	257
#define OP_COPY_ROW_REPEATED	258
#define OP_COPY_ROWS		259

#ifndef __ASSEMBLER__
extern const char op_portio_copies[];
#endif

#endif /* OPROFILE_PORTIO_COPIES_H */
