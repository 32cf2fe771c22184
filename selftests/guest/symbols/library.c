// SPDX-License-Identifier: GPL-2.0
/* A library that spends its time in a function whose name, WORK, is lost by stripping. */
#include "selftests/workloads/workload.h"

static WORKER void WORK(void)
{
	spin(5 * MILLION);
}

static __attribute__((constructor)) void on_load(void)
{
	WORK();
}
