// SPDX-License-Identifier: GPL-2.0
/* Waits in known places for known times. */
#include <pthread.h>
#include <string.h>

#include "selftests/workloads/workload.h"

#define MS		1000000ULL
#define ROUNDS		5
/* With the system calls, this makes 20,000 switches a second at --icount=1. */
#define WORK_A_TURN	17000

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static unsigned long long start;
static int there[2], back[2];

static WORKER void sleep_until(unsigned long long time)
{
	struct timespec end = { time / (1000 * MS), time % (1000 * MS) };

	clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, NULL);
}

static void put(const int *pipe)
{
	if (write(pipe[1], "", 1) != 1)
		err(1, "write");
}

static WORKER int waits_for_pipe(const int *pipe)
{
	char byte;

	return read(pipe[0], &byte, 1) == 1;
}

static WORKER void sleeps(unsigned long long until)
{
	sleep_until(until);
}

static WORKER void waits_for_lock(void)
{
	pthread_mutex_lock(&lock);
	pthread_mutex_unlock(&lock);
}

static WORKER void *helper(void *unused)
{
	pthread_mutex_lock(&lock);
	for (int round = 0; round < ROUNDS; round++) {
		sleep_until(start + (100 * round + 90) * MS);
		pthread_mutex_unlock(&lock);
		sleep_until(start + (100 * round + 100) * MS);
		pthread_mutex_lock(&lock);
		put(there);
	}
	return NULL;
}

/* In each round, sleeps for 60 ms, waits 30 for a lock, and 10 for a pipe. */
static WORKER void in_ratio(void)
{
	pthread_t thread;

	pthread_create(&thread, NULL, helper, NULL);
	for (int round = 0; round < ROUNDS; round++) {
		sleeps(start + (100 * round + 60) * MS);
		waits_for_lock();
		waits_for_pipe(there);
	}
}

static WORKER void stalls(void)
{
	sleep_until(now_ns() + 300 * MS);
}

static WORKER void answers(unsigned long turns)
{
	while (waits_for_pipe(there)) {
		spin(WORK_A_TURN);
		if (!--turns)
			stalls();
		put(back);
	}
}

/* Two processes take turns. Once, in the middle, the second stalls for 300 ms. */
static WORKER void take_turns(unsigned long turns)
{
	if (!fork()) {
		close(there[1]);
		answers(turns / 2);
		_exit(0);
	}
	for (unsigned long turn = 0; turn < turns; turn++) {
		spin(WORK_A_TURN);
		put(there);
		waits_for_pipe(back);
	}
	printf("%llu\n", (now_ns() - start - 300 * MS) / 1000);
}

static WORKER void competes(void)
{
	while (now_ns() < start + 200 * MS)
		spin(100000);
}

int main(int argc, char **argv)
{
	if (argc < 2 || pipe(there) || pipe(back))
		errx(2, "usage: waiter ratio|compete|hang|TURNS");
	start = now_ns();
	if (!strcmp(argv[1], "ratio"))
		in_ratio();
	else if (!strcmp(argv[1], "hang"))
		waits_for_pipe(there);
	else if (strcmp(argv[1], "compete") != 0)
		take_turns(positive_number(argv[1]));
	else if (fork() >= 0)
		competes();
	return 0;
}
