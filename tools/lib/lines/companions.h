/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Finds the other files that a file's DWARF refers to: the supplementary file in which
 * dwz collects what several files share, and the .dwo or .dwp files of split DWARF.
 */
#ifndef OPROFILE_LIB_LINES_COMPANIONS_H
#define OPROFILE_LIB_LINES_COMPANIONS_H

#include <elfutils/libdw.h>

#include "tools/lib/elf/search.h"
#include "tools/lib/perfdata/recording.h"

struct op_companion {
	struct op_elf *file;
	Dwarf *dwarf;
	/* A path below the root at which it is always found. oparchive puts it there. */
	const char *home;
};

/* The caller fills all but the list. */
struct op_companions {
	const struct op_elf *owner;	/* has the DWARF that refers to them */
	const char *image_path;		/* as recorded */
	struct op_search *search;
	struct op_recording *recording;	/* gets a notice if one is missing */

	OP_VEC(struct op_companion) list;	/* those opened so far */
	bool told_of_split;
};

/* Gives the owner's @dwarf its supplementary file, if it needs one. Call this before reading it. */
void op_attach_supplement(struct op_companions *companions, Dwarf *dwarf);
/*
 * Opens the split unit with @id, whose skeleton gives the @name and @directory of its
 * .dwo file. The result is valid until the next call, and its contents until
 * op_companions_free(). It is NULL if the unit is not found.
 */
const struct op_companion *op_open_split_unit(struct op_companions *companions, uint64_t id,
					      const char *name, const char *directory);
void op_companions_free(struct op_companions *companions);

#endif /* OPROFILE_LIB_LINES_COMPANIONS_H */
