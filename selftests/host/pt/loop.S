/* SPDX-License-Identifier: GPL-2.0 */
/* The code that the synthetic traces refer to. It is never run. */
	.globl	_start, leaf, spin
_start:
	add	$1, %rax
	xor	%rax, %rbx
	call	leaf
	add	%rbx, %rcx
	cmp	%rdx, %rax
	jne	_start
	syscall
leaf:
	shl	$1, %rbx
	add	$3, %rbx
	not	%rbx
	ret
spin:
	pause
	jmp	spin

	.section .note.GNU-stack, "", @progbits
