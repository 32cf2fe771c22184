/* SPDX-License-Identifier: GPL-2.0 */
/* Identifies the CPU and its counters as the module loads. */
#ifndef OPROFILE_CPU_INFO_H
#define OPROFILE_CPU_INFO_H

/* Fills op_arch. op_arch_exit() undoes a call that succeeded. */
int op_cpu_info_init(void);

#endif /* OPROFILE_CPU_INFO_H */
