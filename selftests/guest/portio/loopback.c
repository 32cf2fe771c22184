// SPDX-License-Identifier: GPL-2.0
/*
 * loopback data|scratch: writes bytes to the second UART through /dev/port and reads them back,
 * until SIGTERM. "data" uses the UART's loopback mode, and "scratch" its scratch register. Prints
 * the number of bytes, or fails if one is lost, doubled or changed.
 */
#include <err.h>
#include <fcntl.h>
#include <linux/serial_reg.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define UART	0x2f8

static volatile sig_atomic_t stopping;
static int ports;

static void stop(int signal)
{
	stopping = signal;
}

static void put(int reg, unsigned char value)
{
	if (pwrite(ports, &value, 1, UART + reg) != 1)
		err(1, "writing /dev/port");
}

static unsigned char get(int reg)
{
	unsigned char value;

	if (pread(ports, &value, 1, UART + reg) != 1)
		err(1, "reading /dev/port");
	return value;
}

/* QEMU's UART loops a byte back at once, so there is no need to wait for it. */
static int through_loop(unsigned char value)
{
	unsigned char received;

	put(UART_TX, value);
	if (!(get(UART_LSR) & UART_LSR_DR))
		return -1;
	received = get(UART_RX);
	return get(UART_LSR) & (UART_LSR_DR | UART_LSR_OE) ? -1 : received;
}

static int through_scratch(unsigned char value)
{
	put(UART_SCR, value);
	return get(UART_SCR);
}

int main(int argc, char **argv)
{
	int (*pass)(unsigned char value) = through_scratch;
	unsigned long count;

	signal(SIGTERM, stop);
	ports = open("/dev/port", O_RDWR);
	if (ports < 0)
		err(1, "/dev/port");
	if (argc > 1 && !strcmp(argv[1], "data")) {
		put(UART_FCR, UART_FCR_ENABLE_FIFO | UART_FCR_CLEAR_RCVR);
		put(UART_MCR, UART_MCR_LOOP);
		pass = through_loop;
	}
	for (count = 0; !stopping; count++) {
		if (pass(count % 251) != (int)(count % 251))
			errx(1, "byte %lu went wrong", count);
		/* Pause now and then: a busy loop would test no more, and would load the host. */
		if (count % 64 == 0)
			usleep(1000);
	}
	printf("%lu\n", count);
	return 0;
}
