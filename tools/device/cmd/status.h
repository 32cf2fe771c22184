/* SPDX-License-Identifier: GPL-2.0 */
/* opcontrol --status: prints the module's settings and totals, as text or JSON. */
#ifndef OPROFILE_DEVICE_STATUS_H
#define OPROFILE_DEVICE_STATUS_H

#include <stdbool.h>

int print_status(const char *session_dir, bool as_json);

#endif /* OPROFILE_DEVICE_STATUS_H */
