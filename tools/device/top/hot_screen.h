/* SPDX-License-Identifier: GPL-2.0 */
/* The live view: draws a hot list on the terminal, and obeys the keys. */
#ifndef OPROFILE_DEVICE_HOT_SCREEN_H
#define OPROFILE_DEVICE_HOT_SCREEN_H

#include "tools/device/top/hot_collect.h"

/* Draws @list, after obeying @key unless that is 0. Fails without memory. */
int hot_screen_update(const struct hot_facts *facts, const struct hot_list *list, int key);

#endif /* OPROFILE_DEVICE_HOT_SCREEN_H */
