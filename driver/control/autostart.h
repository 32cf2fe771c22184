/* SPDX-License-Identifier: GPL-2.0 */
#ifndef OPROFILE_AUTOSTART_H
#define OPROFILE_AUTOSTART_H

/* Starts sampling if the parameters ask for it. A refusal is logged, and is no error. */
void op_autostart(void);

#endif /* OPROFILE_AUTOSTART_H */
