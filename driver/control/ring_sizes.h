/* SPDX-License-Identifier: GPL-2.0 */
/* Chooses the sizes of a run's rings. */
#ifndef OPROFILE_RING_SIZES_H
#define OPROFILE_RING_SIZES_H

#include "driver/control/settings.h"

/* Fills run->shapes, or refuses the run. @max_sample is its largest sample, in bytes. */
int op_size_rings(struct op_run *run, const struct op_settings *settings, size_t max_sample);

#endif /* OPROFILE_RING_SIZES_H */
