/* SPDX-License-Identifier: GPL-2.0 */
/* Strings that stay allocated until the command exits. */
#ifndef OPROFILE_HOST_COMMON_BASE_STRING_POOL_H
#define OPROFILE_HOST_COMMON_BASE_STRING_POOL_H

/*
 * Takes ownership of @text and returns the pool's copy of it. Equal strings give
 * the same pointer, so the result can serve as the key of a hash table.
 */
const char *op_keep(char *text);

#endif /* OPROFILE_HOST_COMMON_BASE_STRING_POOL_H */
