/* SPDX-License-Identifier: GPL-2.0 */
/* Lists a source file with its samples, in OProfile's layout. */
#ifndef OPROFILE_HOST_OPANNOTATE_SOURCE_H
#define OPROFILE_HOST_OPANNOTATE_SOURCE_H

#include "tools/host/opannotate/annotation.h"

/* Fills the file's lines, once. Says so if it is missing, or newer than its binary. */
void read_source(struct source_file *file);
/* Keeps tabs, and escapes what else is not printable. */
void put_source_text(FILE *out, const char *text);
void list_source(FILE *out, struct annotation *annotation, struct source_file *file);

#endif /* OPROFILE_HOST_OPANNOTATE_SOURCE_H */
