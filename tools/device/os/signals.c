// SPDX-License-Identifier: GPL-2.0
/* Turns signals into flags and a descriptor that poll() can wait on. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "tools/device/os/message.h"
#include "tools/device/os/signals.h"
#include "tools/device/os/text.h"

static volatile sig_atomic_t arrived[NSIG], typed[NSIG];
static volatile sig_atomic_t end_is_requested, has_ticked, is_insisting;
static bool hangup_ends, is_background_job;
static int wake_pipe[2] = { -1, -1 };

/*
 * A signal that arrives just before a write to a stalled pipe cannot interrupt that write. So after
 * a request to end, this handler runs every second, and interrupts whichever call is blocked.
 */
static void tick(int number)
{
	(void)number;
	has_ticked = 1;
	alarm(1);
}

static void request_end(void)
{
	is_insisting = has_ticked;
	if (end_is_requested)
		return;
	end_is_requested = 1;
	sigaction(SIGALRM, &(struct sigaction){ .sa_handler = tick }, NULL);
	alarm(1);
}

static void note_signal(int number, siginfo_t *info, void *context)
{
	bool is_typed = info->si_code == SI_KERNEL;
	int error = errno;

	(void)context;
	if (number == SIGINT && is_typed && is_background_job)
		return;
	typed[number] = is_typed;
	arrived[number] = 1;
	if (number != SIGCHLD && (number != SIGHUP || hangup_ends))
		request_end();
	/* The write fails if the pipe is full, but then the reader will wake anyway. */
	if (write(wake_pipe[1], "", 1) < 0)
		errno = error;
}

static bool is_ignored(int number)
{
	struct sigaction action;

	return !sigaction(number, NULL, &action) && action.sa_handler == SIG_IGN;
}

static void catch_if(bool is_wanted, int number)
{
	struct sigaction action = {
		.sa_sigaction = note_signal,
		.sa_flags = SA_SIGINFO | SA_RESTART,
	};

	if (is_wanted)
		sigaction(number, &action, NULL);
}

int signals_catch(bool is_daemon)
{
	static const int ignored[] = { SIGPIPE, SIGXFSZ, SIGUSR1, SIGUSR2, SIGALRM };
	sigset_t none;

	if (pipe2(wake_pipe, O_NONBLOCK | O_CLOEXEC))
		return fail("cannot create a pipe: %s", strerror(errno));
	for (size_t i = 0; i < ARRAY_SIZE(ignored); i++)
		signal(ignored[i], SIG_IGN);
	hangup_ends = !is_daemon;
	/*
	 * A script's "operf &" starts with SIGINT and SIGQUIT ignored, only so that the terminal's
	 * keys do not reach it. Such scripts end it with "kill -INT", which has to work.
	 */
	is_background_job = is_ignored(SIGINT) && is_ignored(SIGQUIT);
	catch_if(is_background_job || !is_ignored(SIGINT), SIGINT);
	catch_if(is_daemon || !is_ignored(SIGTERM), SIGTERM);
	catch_if(is_daemon || !is_ignored(SIGHUP), SIGHUP);
	catch_if(true, SIGCHLD);
	sigemptyset(&none);
	return sigprocmask(SIG_SETMASK, &none, NULL);
}

bool signals_request_end(void)
{
	return end_is_requested;
}

bool signals_insist(void)
{
	return is_insisting;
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

void signals_wait(int timeout_ms)
{
	poll(&(struct pollfd){ .fd = wake_pipe[0], .events = POLLIN }, 1, timeout_ms);
	signals_acknowledge();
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
