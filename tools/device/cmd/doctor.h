/* SPDX-License-Identifier: GPL-2.0 */
/* opcontrol --doctor: checks what this kernel and board can do. */
#ifndef OPROFILE_DEVICE_DOCTOR_H
#define OPROFILE_DEVICE_DOCTOR_H

/* Prints what works, and how to fix what does not. Fails only if nothing can be profiled. */
int doctor(void);

#endif /* OPROFILE_DEVICE_DOCTOR_H */
