/* SPDX-License-Identifier: GPL-2.0 */
/* Takes single keys from the terminal on standard input, and restores it when the process ends. */
#ifndef OPROFILE_DEVICE_TERMINAL_H
#define OPROFILE_DEVICE_TERMINAL_H

#include <stdbool.h>

enum { KEY_UP = 0x100, KEY_DOWN, KEY_HANGUP };

struct terminal_size {
	unsigned int rows, columns;
};

/*
 * Turns echo and line editing off. Call it after signals_catch(). The terminal is restored while
 * the process is stopped by Ctrl-Z, and before any signal but SIGKILL ends it.
 */
int terminal_take(void);
/* Does nothing unless the terminal has been taken. */
void terminal_restore(void);
/* Reads one byte, so poll() first. Returns 0 if that does not complete a key. */
int terminal_read_key(void);
/* Whether the screen has been resized, or used by others, since the last call. */
bool terminal_needs_drawing(void);
/* At least 8 rows of 20 columns. A serial console does not know its size, and gets 24 of 80. */
struct terminal_size terminal_size(void);

#endif /* OPROFILE_DEVICE_TERMINAL_H */
