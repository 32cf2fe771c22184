// SPDX-License-Identifier: GPL-2.0
/*
 * One task renames a file in a loop, while two others map a program about every millisecond.
 * One of those is a real-time task, so it preempts the renames. On PREEMPT_RT it then finds
 * the kernel's rename lock held, and a look-up of the program's path has to sleep.
 */
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "selftests/workloads/workload.h"

static pid_t start_renaming(void)
{
	pid_t pid = fork();

	if (pid)
		return pid;
	if (creat("a", 0600) < 0)
		err(1, "creat");
	while (!rename("a", "b") && !rename("b", "a"))
		;
	err(1, "rename");
}

static void map_repeatedly(const char *program, unsigned long times)
{
	int fd = open(program, O_RDONLY);

	while (times--) {
		void *code = mmap(NULL, 1, PROT_READ | PROT_EXEC, MAP_PRIVATE, fd, 0);

		if (code == MAP_FAILED || munmap(code, 1))
			err(1, "%s", program);
		usleep(300 + times % 1000);
	}
}

int main(int argc, char **argv)
{
	pid_t renamer, mapper;
	int status;

	if (argc != 3)
		errx(2, "usage: rename_and_map PROGRAM TIMES");
	renamer = start_renaming();
	mapper = fork();
	if (renamer < 0 || mapper < 0)
		err(1, "fork");
	if (!mapper && sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ 50 }))
		err(1, "SCHED_FIFO");
	map_repeatedly(argv[1], positive_number(argv[2]));
	if (!mapper)
		return 0;
	if (waitpid(mapper, &status, 0) < 0 || status || waitpid(renamer, NULL, WNOHANG))
		errx(1, "a task failed");
	return kill(renamer, SIGKILL);
}
