/* SPDX-License-Identifier: GPL-2.0 */
/* Describes the things that hold code, as MMAP2 records want them. */
#ifndef OPROFILE_MAPPING_H
#define OPROFILE_MAPPING_H

#include "driver/buffer/encode.h"

struct module;
struct vm_area_struct;

int op_mapping_init(void);
/* Before a run's hooks are set: whether mappings that may hold unwind tables are wanted too. */
void op_want_read_only_mappings(bool wanted);
bool op_vma_is_wanted(const struct vm_area_struct *vma);
/* The name may point into @path, which has PATH_MAX bytes. Does not sleep. */
void op_describe_vma(struct op_mapping *mapping, struct vm_area_struct *vma, char *path);
void op_describe_module(struct op_mapping *mapping, const struct module *mod, char *path);
/* False where the architecture has no gate page. */
bool op_describe_gate(struct op_mapping *mapping);
void op_describe_kernel(struct op_mapping *mapping);

#endif /* OPROFILE_MAPPING_H */
