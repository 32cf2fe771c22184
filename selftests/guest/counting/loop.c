// SPDX-License-Identifier: GPL-2.0
/* Runs a known number of instructions: alone, or shared out among a family of tasks. */
#include <pthread.h>
#include <signal.h>
#include <string.h>

#include "selftests/workloads/workload.h"

static unsigned long millions;

static void *work(void *unused)
{
	for (unsigned long i = 0; i < millions; i++)
		spin(MILLION);
	return NULL;
}

/* A quarter each for this thread, another, a child that nobody waits for, and an orphan. */
static void share_out(void)
{
	pthread_t thread;
	int done[2];
	char byte;

	millions /= 4;
	signal(SIGCHLD, SIG_IGN);
	if (pipe(done))
		err(1, "pipe");
	if (!fork()) {
		if (!fork())
			usleep(200000);
		work(NULL);
		_exit(0);
	}
	close(done[1]);
	pthread_create(&thread, NULL, work, NULL);
	work(NULL);
	pthread_join(thread, NULL);
	if (read(done[0], &byte, 1))
		err(1, "read");
}

int main(int argc, char **argv)
{
	if (argc < 2)
		errx(2, "usage: loop MILLIONS [family|late]");
	millions = positive_number(argv[1]);
	if (argc > 2 && !strcmp(argv[2], "late"))
		sleep(1);
	if (argc > 2 && !strcmp(argv[2], "family"))
		share_out();
	else
		work(NULL);
	return 0;
}
