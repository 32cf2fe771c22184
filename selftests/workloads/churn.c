// SPDX-License-Identifier: GPL-2.0
/* Starts many short-lived tasks, in each of the ways by which a task can get its mappings. */
#include <libgen.h>
#include <pthread.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "selftests/workloads/workload.h"

static WORKER void forked_work(unsigned long instructions)
{
	spin(instructions);
}

static WORKER void thread_work(unsigned long instructions)
{
	spin(instructions);
}

static WORKER void older_work(unsigned long instructions)
{
	spin(instructions);
}

static void in_child(void (*body)(unsigned long), unsigned long turn)
{
	pid_t child = fork();
	int status;

	if (!child) {
		body(turn);
		_exit(0);
	}
	if (child < 0 || waitpid(child, &status, 0) != child || status)
		errx(1, "a child failed");
}

/* The two programs get unequal work, so that a report that swaps them is noticed. */
static void exec_brief(unsigned long turn)
{
	const char *program = turn % 2 ? "./brief_a" : "./brief_b";

	execl(program, program, turn % 2 ? "1500000" : "700000", NULL);
	err(1, "%s", program);
}

static void exec_idle(unsigned long turn)
{
	execl("./brief_a", "brief_a", "2", NULL);
	err(1, "brief_a");
}

static void stay_forked(unsigned long turn)
{
	run_logged(forked_work, MILLION, "churn", "forked_work");
}

static void *thread_main(void *unused)
{
	prctl(PR_SET_NAME, "renamed");
	run_logged(thread_work, MILLION, "churn", "thread_work");
	return NULL;
}

static void in_thread(void)
{
	pthread_t thread;

	if (pthread_create(&thread, NULL, thread_main, NULL) || pthread_join(thread, NULL))
		errx(1, "a thread failed");
}

/* Does @millions of work for each line of input, so that one process can outlive several runs. */
static void work_on_demand(unsigned long millions)
{
	char line[16];

	dprintf(STDOUT_FILENO, "ready\n");
	while (fgets(line, sizeof(line), stdin))
		run_logged(older_work, millions * MILLION, "churn", "older_work");
}

static void start_task(const char *mode, unsigned long turn)
{
	if (!strcmp(mode, "exec"))
		in_child(exec_brief, turn);
	else if (!strcmp(mode, "idle"))
		in_child(exec_idle, turn);
	else if (!strcmp(mode, "fork"))
		in_child(stay_forked, turn);
	else if (!strcmp(mode, "thread"))
		in_thread();
	else
		errx(2, "unknown mode '%s'", mode);
}

int main(int argc, char **argv)
{
	unsigned long count;

	if (argc != 3)
		errx(2, "usage: churn exec|idle|fork|thread TASKS, or churn older MILLIONS");
	count = positive_number(argv[2]);
	if (chdir(dirname(argv[0])))
		err(1, "%s", argv[0]);

	if (!strcmp(argv[1], "older"))
		work_on_demand(count);
	else
		while (count--)
			start_task(argv[1], count);
	return 0;
}
