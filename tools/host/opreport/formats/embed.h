/* SPDX-License-Identifier: GPL-2.0 */
/* Builds a file of this directory into the program, as a string. */
#ifndef OPROFILE_HOST_OPREPORT_FORMATS_EMBED_H
#define OPROFILE_HOST_OPREPORT_FORMATS_EMBED_H

/* The path is relative to the top of the tree, which the compiler's -I gives to the assembler. */
#define EMBED(symbol, file)								\
	__asm__(".pushsection .rodata\n" #symbol ": .incbin \"tools/host/opreport/formats/" file \
		"\"\n.byte 0\n.popsection");						\
	extern const char (symbol)[] __attribute__((visibility("hidden")))

#endif /* OPROFILE_HOST_OPREPORT_FORMATS_EMBED_H */
