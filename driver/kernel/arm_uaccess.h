/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Reads words of a user stack on ARM and arm64. get_user() would check the address and enable
 * user access for every word, which costs more than the rest of a sample. Here the caller
 * checks the whole stack once, and reads between op_user_reads_begin() and _end().
 *
 * The kernel's macros for a bare load differ in almost every release, so the loads are our own.
 * On a fault, op_read_user_*() return false. op_user_*_or_zero() give 0, which spares their
 * caller a test for each word.
 */
#ifndef OPROFILE_ARM_UACCESS_H
#define OPROFILE_ARM_UACCESS_H

#include <linux/uaccess.h>

#ifdef CONFIG_ARM64

static __always_inline unsigned int op_user_reads_begin(void)
{
	return uaccess_ttbr0_enable();
}

static __always_inline void op_user_reads_end(unsigned int access)
{
	uaccess_ttbr0_disable();
}

/* Linux 5.16 gave the exception table's entries a type. */
#ifdef _ASM_EXTABLE_UACCESS_ERR
#define OP_ON_FAULT_SKIP_TO_2	_ASM_EXTABLE_UACCESS_ERR(1b, 2b, wzr)
#else
#define OP_ON_FAULT_SKIP_TO_2	_ASM_EXTABLE(1b, 2b)
#endif

#define op_load_user(width, address, word) ({					\
	unsigned long __word;							\
	int __failed = 1;							\
										\
	asm volatile("1:	ldtr	%" width "1, [%2]\n"			\
		     "	mov	%w0, #0\n"					\
		     "2:\n" OP_ON_FAULT_SKIP_TO_2				\
		     : "+r" (__failed), "=r" (__word) : "r" (address));		\
	*(word) = __word;							\
	!__failed;								\
})

static __always_inline bool op_read_user_u32(unsigned long address, unsigned long *word)
{
	return op_load_user("w", address, word);
}

static __always_inline bool op_read_user_u64(unsigned long address, unsigned long *word)
{
	return op_load_user("x", address, word);
}

/* A load that faults leaves its register as it was. */
#define op_load_user_or_zero(width, address) ({					\
	unsigned long __word = 0;						\
										\
	asm volatile("1:	ldtr	%" width "0, [%1]\n"			\
		     "2:\n" OP_ON_FAULT_SKIP_TO_2				\
		     : "+&r" (__word) : "r" (address));				\
	__word;									\
})

static __always_inline unsigned long op_user_u32_or_zero(unsigned long address)
{
	return op_load_user_or_zero("w", address);
}

static __always_inline unsigned long op_user_u64_or_zero(unsigned long address)
{
	return op_load_user_or_zero("x", address);
}

#else

static __always_inline unsigned int op_user_reads_begin(void)
{
	return uaccess_save_and_enable();
}

static __always_inline void op_user_reads_end(unsigned int access)
{
	uaccess_restore(access);
}

/* Loads @operands, which are a register and an address. A fault runs @fixup instead. */
#define OP_LOAD_USER(operands, fixup)			\
	"1:	" TUSER(ldr) "	" operands "\n"		\
	"2:\n"						\
	"	.pushsection .text.fixup, \"ax\"\n"	\
	"	.align	2\n"				\
	"3:	" fixup "\n"				\
	"	b	2b\n"				\
	"	.popsection\n"				\
	"	.pushsection __ex_table, \"a\"\n"	\
	"	.align	3\n"				\
	"	.long	1b, 3b\n"			\
	"	.popsection"

static __always_inline bool op_read_user_u32(unsigned long address, unsigned long *word)
{
	unsigned long value;
	int failed = 0;

	asm volatile(OP_LOAD_USER("%1, [%2]", "mov %0, #1")
		     : "+r" (failed), "=&r" (value) : "r" (address) : "cc");
	*word = value;
	return !failed;
}

static __always_inline unsigned long op_user_u32_or_zero(unsigned long address)
{
	unsigned long value;

	asm volatile(OP_LOAD_USER("%0, [%1]", "mov %0, #0") : "=&r" (value) : "r" (address) : "cc");
	return value;
}

#endif

#endif /* OPROFILE_ARM_UACCESS_H */
