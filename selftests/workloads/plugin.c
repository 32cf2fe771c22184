// SPDX-License-Identifier: GPL-2.0
/* A library for "plugins" to load. It is built twice, with different names for WORK. */
#include "selftests/workloads/workload.h"

void WORK(unsigned long instructions);

void WORK(unsigned long instructions)
{
	spin(instructions);
}
