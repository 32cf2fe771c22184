/* SPDX-License-Identifier: GPL-2.0 */
/* opcontrol --doctor. */
#ifndef OPROFILE_DEVICE_DOCTOR_H
#define OPROFILE_DEVICE_DOCTOR_H

/* Prints what works, and the cure for each lack. Fails only if nothing can be profiled. */
int doctor(void);

#endif /* OPROFILE_DEVICE_DOCTOR_H */
