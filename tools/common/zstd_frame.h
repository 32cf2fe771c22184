/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A small Zstandard encoder (RFC 8878), for records made of 64-bit words. It
 * writes one block, with plain literals and the format's predefined tables.
 */
#ifndef OPROFILE_COMMON_ZSTD_FRAME_H
#define OPROFILE_COMMON_ZSTD_FRAME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ZSTD_FRAME_MAX_INPUT	131072
/* A frame is at most this many bytes longer than its input. */
#define ZSTD_FRAME_OVERHEAD	40

/* Returns the frame's size, a multiple of 8, or 0 if it needs more than @room bytes. */
size_t zstd_frame_encode(uint8_t *frame, size_t room, const uint8_t *input, size_t size);
/* Returns false if part of the frame has been replaced by zeros, as after a power cut. */
bool zstd_frame_looks_whole(const uint8_t *frame, size_t size);

#endif /* OPROFILE_COMMON_ZSTD_FRAME_H */
