/* SPDX-License-Identifier: GPL-2.0 */
/* The text list of applications and images. */
#ifndef OPROFILE_HOST_OPREPORT_FORMATS_TEXT_IMAGES_H
#define OPROFILE_HOST_OPREPORT_FORMATS_TEXT_IMAGES_H

#include "tools/host/opreport/model/table.h"

void print_images(FILE *out, const struct table *table);

#endif /* OPROFILE_HOST_OPREPORT_FORMATS_TEXT_IMAGES_H */
