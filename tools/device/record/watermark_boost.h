/* SPDX-License-Identifier: GPL-2.0 */
/*
 * When an allocation fragments memory, Linux 5.0 and later raise their watermarks by a page block
 * until kswapd has run. With less than that available, any allocation in between wakes the OOM
 * killer. The rings and a recording in RAM both fragment memory and use it up.
 */
#ifndef OPROFILE_DEVICE_WATERMARK_BOOST_H
#define OPROFILE_DEVICE_WATERMARK_BOOST_H

/* If memory is short, turns the boost off. The program's exit turns it on again, if that is safe. */
void watermark_boost_suspend(void);

#endif /* OPROFILE_DEVICE_WATERMARK_BOOST_H */
