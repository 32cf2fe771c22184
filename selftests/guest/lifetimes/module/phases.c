// SPDX-License-Identifier: GPL-2.0
/* A module that is busy in its init code, and then for as long again in its other code. */
#include <linux/module.h>

#define TURNS	10000000

static noinline void phases_work(void)
{
	int turn;

	for (turn = 0; turn < TURNS; turn++)
		barrier();
}

static int __init phases_setup(void)
{
	int turn;

	for (turn = 0; turn < TURNS; turn++)
		barrier();
	phases_work();
	return 0;
}

static void __exit phases_exit(void)
{
}

module_init(phases_setup);
module_exit(phases_exit);
MODULE_DESCRIPTION("Test load for oprofilefs");
MODULE_LICENSE("GPL");
