/* SPDX-License-Identifier: GPL-2.0 */
/* Decides which of the notices about images matter to the report. */
#ifndef OPROFILE_LIB_SYMBOLS_IMAGE_NOTICES_H
#define OPROFILE_LIB_SYMBOLS_IMAGE_NOTICES_H

#include "tools/lib/symbols/image.h"

/* Records that the recording's notices from position @first on are about @image. */
void op_image_claim_notices(struct op_images *images, struct op_image *image, size_t first);
/*
 * Call it after the last sample. It withdraws the notices about images that were
 * filtered out, and adds one that lists the unverified images.
 */
void op_images_finish(struct op_images *images);

#endif /* OPROFILE_LIB_SYMBOLS_IMAGE_NOTICES_H */
