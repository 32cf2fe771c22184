/* SPDX-License-Identifier: GPL-2.0 */
/* Decodes the frames that zstd_frame_encode() of any release writes, and no others. */
#ifndef OPROFILE_COMMON_ZSTD_DECODE_H
#define OPROFILE_COMMON_ZSTD_DECODE_H

#include <stdint.h>
#include <sys/types.h>

/* Returns the decoded size, or -1 if the frame is damaged, foreign or larger than @room. */
ssize_t zstd_frame_decode(uint8_t *output, size_t room, const uint8_t *frame, size_t size);

#endif /* OPROFILE_COMMON_ZSTD_DECODE_H */
