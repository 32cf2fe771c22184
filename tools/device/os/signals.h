/* SPDX-License-Identifier: GPL-2.0 */
/* Turns signals into flags and a descriptor that poll() can wait on. */
#ifndef OPROFILE_DEVICE_SIGNALS_H
#define OPROFILE_DEVICE_SIGNALS_H

#include <stdbool.h>

/* Catches INT, TERM, HUP and CHLD, and ignores those that must not kill. */
int signals_catch(void);
/* Readable after a signal, until signals_acknowledge(). */
int signals_fd(void);
void signals_acknowledge(void);
/* Whether the signal came since this was last asked. */
bool signal_take(int number);
/* Whether it last came from the terminal, which tells the whole job. */
bool signal_was_typed(int number);

#endif /* OPROFILE_DEVICE_SIGNALS_H */
