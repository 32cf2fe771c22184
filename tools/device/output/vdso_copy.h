/* SPDX-License-Identifier: GPL-2.0 */
/* Copies the vdso beside the recording. */
#ifndef OPROFILE_DEVICE_VDSO_COPY_H
#define OPROFILE_DEVICE_VDSO_COPY_H

void copy_vdso(int dir);

#endif /* OPROFILE_DEVICE_VDSO_COPY_H */
