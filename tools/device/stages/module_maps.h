/* SPDX-License-Identifier: GPL-2.0 */
/* The mappings of kernel modules, from /proc and /sys. */
#ifndef OPROFILE_DEVICE_MODULE_MAPS_H
#define OPROFILE_DEVICE_MODULE_MAPS_H

#include "tools/device/record/writer.h"

/* The kernel modules that were loaded before the run. */
void add_module_maps(struct output *output, const struct op_sample_id *where);
/* Leaves the record alone if the module is gone. */
void module_build_id_add(struct op_mmap2_record *map);

#endif /* OPROFILE_DEVICE_MODULE_MAPS_H */
