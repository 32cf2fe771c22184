// SPDX-License-Identifier: GPL-2.0
/* Turns signals into flags and a descriptor that poll() can wait on. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "tools/device/os/message.h"
#include "tools/device/os/signals.h"
#include "tools/device/os/text.h"

static volatile sig_atomic_t arrived[NSIG], typed[NSIG];
static int wake_pipe[2] = { -1, -1 };

static void note_signal(int number, siginfo_t *info, void *context)
{
	int error = errno;

	(void)context;
	typed[number] = info->si_code == SI_KERNEL;
	arrived[number] = 1;
	/* The write fails if the pipe is full, but then the reader will wake anyway. */
	if (write(wake_pipe[1], "", 1) < 0)
		errno = error;
}

int signals_catch(void)
{
	static const int caught[] = { SIGINT, SIGTERM, SIGHUP, SIGCHLD };
	static const int ignored[] = { SIGPIPE, SIGXFSZ, SIGUSR1, SIGUSR2, SIGALRM };
	struct sigaction action = {
		.sa_sigaction = note_signal,
		.sa_flags = SA_SIGINFO | SA_RESTART,
	};
	sigset_t none;

	if (pipe2(wake_pipe, O_NONBLOCK | O_CLOEXEC))
		return fail("cannot create a pipe: %s", strerror(errno));
	for (size_t i = 0; i < ARRAY_SIZE(caught); i++)
		sigaction(caught[i], &action, NULL);
	for (size_t i = 0; i < ARRAY_SIZE(ignored); i++)
		signal(ignored[i], SIG_IGN);
	sigemptyset(&none);
	return sigprocmask(SIG_SETMASK, &none, NULL);
}

int signals_fd(void)
{
	return wake_pipe[0];
}

void signals_acknowledge(void)
{
	char bytes[64];

	while (read(wake_pipe[0], bytes, sizeof(bytes)) > 0)
		continue;
}

bool signal_take(int number)
{
	if (!arrived[number])
		return false;
	arrived[number] = 0;
	return true;
}

bool signal_was_typed(int number)
{
	return typed[number];
}
