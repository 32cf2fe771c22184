// SPDX-License-Identifier: GPL-2.0
/* Builds the files of browser/ into the program, as strings. */
#include "tools/host/opreport/page/assets.h"

/* The path is relative to the top of the tree, which the compiler's -I gives to the assembler. */
#define PART(file)	".incbin \"tools/host/opreport/page/browser/" file "\"\n"
#define EMBED(symbol, parts) \
	__asm__(".pushsection .rodata\n.globl " #symbol "\n" #symbol ":\n" parts ".byte 0\n.popsection")

EMBED(page_markup, PART("page.html"));
EMBED(page_style, PART("page.css") PART("timeline.css") PART("flames.css") PART("table.css"));

/* The scripts are joined into one. Each uses only those before it in this list. */
EMBED(page_script,
	/* The data, and what is computed from it */
	PART("text.js") PART("data.js") PART("tree.js") PART("search.js")
	PART("profile.js") PART("comparison.js")
	/* The parts of the page */
	PART("about.js") PART("timeline.js") PART("span.js") PART("flames.js") PART("flame_input.js")
	PART("table.js") PART("search_box.js")
	/* What connects them */
	PART("main.js"));
