// SPDX-License-Identifier: GPL-2.0
/*
 * impostor NAME LOCK: poses as the daemon, by holding a session's lock under the process name NAME.
 * Any signal that is meant for the daemon kills it, which a test can then detect.
 */
#include <fcntl.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

int main(int argc, char **argv)
{
	struct flock lock = { .l_type = F_WRLCK };
	int fd = argc == 3 ? open(argv[2], O_WRONLY | O_CREAT, 0644) : -1;

	/* Clear the dumpable flag, so that root appears to own our files in /proc. */
	if (fd < 0 || prctl(PR_SET_NAME, argv[1]) || prctl(PR_SET_DUMPABLE, 0) ||
	    fcntl(fd, F_SETLK, &lock) || dprintf(fd, "%d", getpid()) < 0) {
		perror("impostor");
		return 1;
	}
	return pause();
}
