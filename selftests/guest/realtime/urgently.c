// SPDX-License-Identifier: GPL-2.0
/* urgently COMMAND...: runs it at a real-time priority. Debian's BusyBox has no chrt. */
#include <err.h>
#include <sched.h>
#include <unistd.h>

int main(int argc, char **argv)
{
	if (argc < 2)
		errx(2, "usage: urgently COMMAND...");
	if (sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ 50 }))
		err(1, "cannot become a real-time task");
	execvp(argv[1], argv + 1);
	err(1, "%s", argv[1]);
}
