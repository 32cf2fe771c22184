/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Decides which files go into an archive, and where. An archive serves both as a
 * session directory and as a --root, so each file goes where the library would look for
 * it in those.
 */
#ifndef OPROFILE_HOST_OPARCHIVE_CONTENTS_H
#define OPROFILE_HOST_OPARCHIVE_CONTENTS_H

#include "tools/host/common/selection.h"
#include "tools/host/oparchive/archive.h"

/* Reads the selection to its end. @archive points into its profiles, so keep those open. */
void gather_contents(struct archive *archive, struct op_selection *selection, bool with_sources);

#endif /* OPROFILE_HOST_OPARCHIVE_CONTENTS_H */
