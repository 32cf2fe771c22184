// SPDX-License-Identifier: GPL-2.0
/* Sets the terminal up for a full-screen program, and undoes that on every way out. */
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <termios.h>
#include <unistd.h>

#include "tools/common/write_fully.h"
#include "tools/device/os/message.h"
#include "tools/device/os/terminal.h"

#define HIDE_CURSOR	"\033[?25l"
#define LEAVE_SCREEN	"\033[m\033[?25h\n"
#define ESCAPE		0x1b

static struct termios original;
static volatile sig_atomic_t is_taken, is_stale;

static int set_modes(void)
{
	struct termios modes = original;

	modes.c_lflag &= ~(ICANON | ECHO);
	modes.c_cc[VMIN] = 1;
	modes.c_cc[VTIME] = 0;
	if (tcsetattr(STDIN_FILENO, TCSANOW, &modes))
		return -1;
	is_taken = 1;
	write_fully(STDOUT_FILENO, HIDE_CURSOR, strlen(HIDE_CURSOR));
	return 0;
}

void terminal_restore(void)
{
	if (!is_taken)
		return;
	is_taken = 0;
	tcsetattr(STDIN_FILENO, TCSANOW, &original);
	write_fully(STDOUT_FILENO, LEAVE_SCREEN, strlen(LEAVE_SCREEN));
}

static void on_resize(int number __attribute__((unused)))
{
	is_stale = 1;
}

static void catch_with(int number, void (*handler)(int number))
{
	sigaction(number, &(struct sigaction){ .sa_handler = handler, .sa_flags = SA_NODEFER | SA_RESTART },
		  NULL);
}

/* Lets the signal stop or end the process as usual. Only after a stop does raise() return. */
static void on_stop_or_end(int number)
{
	bool was_taken = is_taken;
	int error = errno;

	terminal_restore();
	signal(number, SIG_DFL);
	raise(number);
	catch_with(number, on_stop_or_end);
	if (was_taken)
		set_modes();
	is_stale = 1;
	errno = error;
}

int terminal_take(void)
{
	struct sigaction action;

	if (tcgetattr(STDIN_FILENO, &original) || set_modes())
		return fail("cannot set up the terminal: %s; use -b", strerror(errno));
	/* Changing the modes from the background raises SIGTTOU, which must then simply stop us. */
	for (int number = 1; number < NSIG; number++)
		if (number != SIGCONT && number != SIGURG && number != SIGTTIN && number != SIGTTOU &&
		    !sigaction(number, NULL, &action) && action.sa_handler == SIG_DFL)
			catch_with(number, number == SIGWINCH ? on_resize : on_stop_or_end);
	return 0;
}

/* An arrow key sends ESC, then [ or O, then a letter. */
int terminal_read_key(void)
{
	static enum { PLAIN, AFTER_ESCAPE, IN_SEQUENCE } state;
	unsigned char byte;

	if (read(STDIN_FILENO, &byte, 1) != 1)
		return KEY_HANGUP;
	if (state == IN_SEQUENCE) {
		state = byte < '@' ? IN_SEQUENCE : PLAIN;
		return byte == 'A' ? KEY_UP : byte == 'B' ? KEY_DOWN : 0;
	}
	if (state == AFTER_ESCAPE && (byte == '[' || byte == 'O'))
		state = IN_SEQUENCE;
	else
		state = byte == ESCAPE ? AFTER_ESCAPE : PLAIN;
	return state == PLAIN ? byte : 0;
}

bool terminal_needs_drawing(void)
{
	bool was_stale = is_stale;

	is_stale = 0;
	return was_stale;
}

struct terminal_size terminal_size(void)
{
	struct winsize size = { };

	ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
	return (struct terminal_size){ MAX(size.ws_row ?: 24, 8), MAX(size.ws_col ?: 80, 20) };
}
