/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What goes into an archive, and where. The archive is both a session folder
 * and a root, so each file lies where the library looks for it in those.
 */
#ifndef OPROFILE_HOST_OPARCHIVE_CONTENTS_H
#define OPROFILE_HOST_OPARCHIVE_CONTENTS_H

#include "tools/host/common/selection.h"
#include "tools/host/oparchive/archive.h"

/* Reads the selection to its end. The archive lasts as long as its profiles. */
void gather_contents(struct archive *archive, struct op_selection *selection, bool with_sources);

#endif /* OPROFILE_HOST_OPARCHIVE_CONTENTS_H */
