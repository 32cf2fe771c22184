/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A copy of every possible port instruction. divert() makes a probed site call its copy,
 * with interrupts off and all other registers unchanged. Emulating the access in C would
 * not work: during an access, hypervisors and firmware take arguments from any register,
 * and return results in registers and flags.
 */
#include <linux/linkage.h>
#include <linux/objtool.h>
#include <asm/asm.h>
#include <asm/frame.h>
#include <asm/unwind_hints.h>

#include "arch/x86/portio/copies.h"

.macro copy instruction:vararg
	UNWIND_HINT_FUNC
	\instruction
	jmp	op_portio_return
	.balign	OP_COPY_SIZE, 0xcc
.endm

.macro row port
	copy	inb \port, %al
	copy	inw \port, %ax
	copy	inl \port, %eax
	copy	outb %al, \port
	copy	outw %ax, \port
	copy	outl %eax, \port
.endm

.macro string_row prefix
	.irp name, insb, insw, insl, outsb, outsw, outsl
	copy	\prefix \name
	.endr
.endm

/* The registers that a C function may clobber. */
#ifdef CONFIG_X86_64
#define SCRATCH			rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11
#define SCRATCH_REVERSED	r11, r10, r9, r8, rdi, rsi, rdx, rcx, rax
#define SCRATCH_SIZE		(9 * 8)
#else
#define SCRATCH			eax, ecx, edx
#define SCRATCH_REVERSED	edx, ecx, eax
#define SCRATCH_SIZE		(3 * 4)
#endif

	.text

	.balign	OP_COPY_SIZE, 0xcc
SYM_CODE_START(op_portio_copies)
	ANNOTATE_NOENDBR	/* entered by the return from a trap */
	.set	.Lport, 0
	.rept	OP_COPY_ROW_DX
	row	$.Lport
	.set	.Lport, .Lport + 1
	.endr
	row	%dx
	string_row
	string_row rep
SYM_CODE_END(op_portio_copies)

SYM_FUNC_START_LOCAL(op_portio_return)
	FRAME_BEGIN
	pushf
	.irp register, SCRATCH
	push	%\register
	.endr

#ifdef CONFIG_X86_64
	mov	%eax, %edi
	mov	%rcx, %rsi
#else
	mov	%ecx, %edx
#endif
	call	op_portio_report
	or	%eax, SCRATCH_SIZE(%_ASM_SP)

	.irp register, SCRATCH_REVERSED
	pop	%\register
	.endr
	popf
	FRAME_END
	RET
SYM_FUNC_END(op_portio_return)
