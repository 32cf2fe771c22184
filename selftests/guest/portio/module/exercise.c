// SPDX-License-Identifier: GPL-2.0
/*
 * A module that runs every form of port instruction, on QEMU's "pc" machine. Writing N to a file in
 * /sys/module/exercise/parameters runs that exercise N times.
 */
#include <linux/io.h>
#include <linux/module.h>
#include <asm/asm.h>

#define SCRATCH		0x2ff	/* of the second UART */
#define NOTHING		0xe0	/* no device; it takes any width */
#define PCI_ADDRESS	0xcf8
#define PCI_DATA	0xcfc
#define PCI_IDE		0x80000900
#define FW_CFG_SELECT	0x510
#define FW_CFG_DATA	0x511
#define VMWARE_PORT	0x5658
#define VMWARE_MAGIC	0x564d5868
#define VMWARE_VERSION	10

#define PATTERN		(ULONG_MAX / 0xff * 0x5a)

#define EXERCISE(name)								\
	static int repeat_##name(const char *text, const struct kernel_param *p)\
	{									\
		unsigned int count;						\
		int err = kstrtouint(text, 0, &count);				\
										\
		while (!err && count--)						\
			err = name(count) ? 0 : -EIO;				\
		return err;							\
	}									\
	module_param_call(name, repeat_##name, NULL, NULL, 0200)

static noinline bool plain(unsigned int round)
{
	u32 value = round * 0x01030507;
	u16 nothing = NOTHING;

	outb(value, NOTHING);
	outw(value, NOTHING);
	outl(value, NOTHING);
	OPTIMIZER_HIDE_VAR(nothing);
	outw(value, nothing);
	outl(PCI_IDE, PCI_ADDRESS);
	outb(value, SCRATCH);
	return inb(SCRATCH) == (u8)value && inb(NOTHING) == 0xff && inw(NOTHING) == 0xffff &&
	       inl(NOTHING) == 0xffffffff && inw(PCI_DATA) == 0x8086 && inl(PCI_DATA) == 0x70108086;
}
EXERCISE(plain);

#define STRING(instruction, pointer, port, count) ({				\
	unsigned long left = count;						\
	void *at = &data;							\
										\
	asm volatile(instruction : pointer(at), "+c"(left) : "d"(port) : "memory"); \
	(at - (void *)&data) << 8 | left;					\
})

/* STRING() returns the bytes that the pointer moved, shifted left by 8, and the count left over. */
static noinline bool strings(unsigned int round)
{
	u32 data[4] = { round, 0x11223344, 0x55667788, ~round };
	bool good = STRING("rep outsb", "+S", SCRATCH, 7) == 0x700 &&
		    STRING("rep outsw", "+S", NOTHING, 5) == 0xa00 &&
		    STRING("rep outsl", "+S", NOTHING, 4) == 0x1000 &&
		    STRING("rep outsb", "+S", SCRATCH, 0) == 0 &&
		    STRING("outsb", "+S", SCRATCH, 9) == 0x109 &&
		    STRING("outsw", "+S", NOTHING, 9) == 0x209 &&
		    STRING("outsl", "+S", NOTHING, 9) == 0x409;

	outl(PCI_IDE, PCI_ADDRESS);
	good = good && STRING("rep insw", "+D", PCI_DATA, 3) == 0x600 && data[0] == 0x80868086 &&
	       STRING("rep insl", "+D", PCI_DATA, 4) == 0x1000 && data[3] == 0x70108086 &&
	       STRING("insb", "+D", NOTHING, 9) == 0x109 && data[0] == 0x701080ff &&
	       STRING("insw", "+D", NOTHING, 9) == 0x209 && data[0] == 0x7010ffff &&
	       STRING("insl", "+D", NOTHING, 9) == 0x409 && data[0] == 0xffffffff;
	outw(0, FW_CFG_SELECT);
	return good && STRING("rep insb", "+D", FW_CFG_DATA, 4) == 0x400 && !memcmp(data, "QEMU", 4);
}
EXERCISE(strings);

/* A traced port read may change only %al: no other register, and not the carry flag. */
static noinline bool registers(unsigned int round)
{
	unsigned long a = PATTERN, c = PATTERN, d = PATTERN, si = PATTERN, di = PATTERN;
	bool carry;

	asm volatile("stc; inb %6, %%al; setc %5"
		     : "+a"(a), "+c"(c), "+d"(d), "+S"(si), "+D"(di), "=m"(carry) : "N"(NOTHING));
	return a == (PATTERN | 0xff) && c == PATTERN && d == PATTERN && si == PATTERN &&
	       di == PATTERN && carry;
}
EXERCISE(registers);

/* An access to VMware's port also reads and sets registers that the instruction does not name. */
static noinline bool hypervisor(unsigned int round)
{
	unsigned long a = VMWARE_MAGIC, b = 0, c = VMWARE_VERSION, d = VMWARE_PORT;

	asm volatile("inl %%dx, %%eax" : "+a"(a), "+b"(b), "+c"(c), "+d"(d));
	return b == VMWARE_MAGIC;
}
EXERCISE(hypervisor);

static noinline bool contexts(unsigned int round)
{
	outb(1, SCRATCH);
	local_irq_disable();
	outb(2, SCRATCH);
	local_irq_enable();
	local_bh_disable();
	outb(3, SCRATCH);
	local_bh_enable();
	return !irqs_disabled();
}
EXERCISE(contexts);

static noinline bool backwards(unsigned int round)
{
	u8 bytes[2] = { 0x5a, 0xa5 }, *at = &bytes[1];
	unsigned long left = 2;

	asm volatile("std; rep outsb; cld" : "+S"(at), "+c"(left) : "d"(SCRATCH) : "memory");
	return inb(SCRATCH) == 0x5a;
}
EXERCISE(backwards);

static noinline bool one_write(unsigned int round)
{
	outb(round, SCRATCH);
	return true;
}
EXERCISE(one_write);

static noinline bool one_read(unsigned int round)
{
	return inb(NOTHING);
}
EXERCISE(one_read);

/* The next three functions never run. The tracer must refuse to probe their port instructions. */
static noinline __used void odd_prefix(void)
{
	asm volatile("fs outsb");
}

static noinline __used void firmware_call(void)
{
	asm volatile("outb %al, $0xb2; outb %al, $0x84");
}

static noinline __used void with_fixup(void)
{
	asm volatile("1: insb\n2:\n" _ASM_EXTABLE(1b, 2b));
}

static int __init exercise_init(void)
{
	outb(0x49, SCRATCH);
	return inb(SCRATCH) == 0x49 ? 0 : -EIO;
}
module_init(exercise_init);

static void __exit exercise_exit(void)
{
	outb(0x45, SCRATCH);
}
module_exit(exercise_exit);

/*
 * Some kernels cannot probe the last function of a module's section. Add a dummy after the init and
 * exit functions, so that neither is the last.
 */
asm(".pushsection .init.text, 1, \"ax\", @progbits; last_of_init: int3; int3; .popsection");
asm(".pushsection .exit.text, 1, \"ax\", @progbits; last_of_exit: int3; int3; .popsection");

MODULE_DESCRIPTION("Port I/O for the tests of oprofilefs");
MODULE_LICENSE("GPL");
