/* SPDX-License-Identifier: GPL-2.0 */
/* Reports the kernel code that comes and goes during a run: modules and BPF programs. */
#ifndef OPROFILE_LOADED_CODE_H
#define OPROFILE_LOADED_CODE_H

/* Installs the hooks. Returns 0 or -ENOMEM; a hook that this kernel lacks is left out. */
int op_loaded_code_start(void);
void op_loaded_code_stop(void);

#endif /* OPROFILE_LOADED_CODE_H */
