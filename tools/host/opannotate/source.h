/* SPDX-License-Identifier: GPL-2.0 */
/* Lists a source file with its samples, in OProfile's layout. */
#ifndef OPROFILE_HOST_OPANNOTATE_SOURCE_H
#define OPROFILE_HOST_OPANNOTATE_SOURCE_H

#include "tools/host/opannotate/annotation.h"

/* Reads the file's lines, on the first call. Warns if it is missing, or newer than its binary. */
void read_source(struct source_file *file);
/* Like op_put_text(), but leaves tabs as they are. */
void put_source_text(FILE *out, const char *text);
void list_source(FILE *out, struct annotation *annotation, struct source_file *file);

#endif /* OPROFILE_HOST_OPANNOTATE_SOURCE_H */
