/* SPDX-License-Identifier: GPL-2.0 */
/* Names addresses of the running kernel by asking the module, once for each function. */
#ifndef OPROFILE_DEVICE_LIVE_SYMBOLS_H
#define OPROFILE_DEVICE_LIVE_SYMBOLS_H

#include <stdint.h>

/* The function that holds @address, or NULL. Valid until the next call. */
const char *live_symbol_at(uint64_t address);
/* Call when kernel code has been loaded, perhaps where other code was. */
void live_symbols_forget(void);

#endif /* OPROFILE_DEVICE_LIVE_SYMBOLS_H */
