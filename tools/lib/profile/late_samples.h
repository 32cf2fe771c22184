/* SPDX-License-Identifier: GPL-2.0 */
/* Tells how much of a profile is in late samples, which stand for time with interrupts off. */
#ifndef OPROFILE_LIB_PROFILE_LATE_SAMPLES_H
#define OPROFILE_LIB_PROFILE_LATE_SAMPLES_H

#include "tools/lib/profile/tally.h"
#include "tools/lib/symbols/image.h"

/* Adds a late sample to the function in which it was taken. @symbol may be NULL. */
void op_late_samples_add(struct op_tally *places, const struct op_record *record,
			 struct op_image *image, struct op_symbol *symbol);
/* Adds a notice for each event of which a noticeable share is late. */
void op_late_samples_notify(const struct op_tally *places, struct op_recording *recording);

#endif /* OPROFILE_LIB_PROFILE_LATE_SAMPLES_H */
