/* SPDX-License-Identifier: GPL-2.0 */
/* The parts of the kernel's signal frames that several machines share. */
#ifndef OPROFILE_COMMON_UNWIND_SIGNAL_FRAME_H
#define OPROFILE_COMMON_UNWIND_SIGNAL_FRAME_H

#define OP_SIGINFO_SIZE		128
/* In a 32-bit ucontext, the flags, the link and the signal stack precede the registers. */
#define OP_UCONTEXT32_HEADER	20

#endif /* OPROFILE_COMMON_UNWIND_SIGNAL_FRAME_H */
