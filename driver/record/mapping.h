/* SPDX-License-Identifier: GPL-2.0 */
/* Describes VMAs and the kernel's own text for MMAP2 records. */
#ifndef OPROFILE_MAPPING_H
#define OPROFILE_MAPPING_H

#include "driver/buffer/encode.h"

struct vm_area_struct;

int op_mapping_init(void);
/* Selects whether read-only file mappings are reported too. Call before op_sideband_start(). */
void op_want_read_only_mappings(bool wanted);
bool op_vma_is_wanted(const struct vm_area_struct *vma);
/* Does not sleep. The mapping of a file still needs its name from op_name_file(). */
/* @mapping must be zeroed. Many kernels zero every local anyway, and once is enough. */
void op_describe_vma(struct op_mapping *mapping, struct vm_area_struct *vma);
/* Returns false if the architecture has no gate page. */
bool op_describe_gate(struct op_mapping *mapping);
void op_describe_kernel(struct op_mapping *mapping);

#endif /* OPROFILE_MAPPING_H */
