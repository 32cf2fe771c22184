/* SPDX-License-Identifier: GPL-2.0 */
/* Warns of lost side-band records, with a cure that fits the cause. */
#ifndef OPROFILE_DEVICE_LOST_RECORDS_H
#define OPROFILE_DEVICE_LOST_RECORDS_H

#include <stdint.h>

/* @missed of the @lost records never reached a ring. The others found theirs full. */
void warn_of_lost_records(uint64_t lost, uint64_t missed);

#endif /* OPROFILE_DEVICE_LOST_RECORDS_H */
