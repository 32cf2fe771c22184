# SPDX-License-Identifier: GPL-2.0
"""Runs opreport on a terminal of a given width."""
import fcntl
import os
import pty
import struct
import subprocess
import termios

from selftests.host.helpers.reporting import OPREPORT


def start_on_terminal(width, *arguments):
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, width, 0, 0))
    process = subprocess.Popen([OPREPORT, *arguments], stdin=subprocess.PIPE, stdout=theirs,
                               stderr=theirs)
    os.close(theirs)
    return process, ours


def read_terminal(process, terminal):
    process.stdin.close()
    text = b""
    try:
        while part := os.read(terminal, 65536):
            text += part
    except OSError:  # a pseudo-terminal gives EIO in place of end of file
        pass
    os.close(terminal)
    assert process.wait() == 0
    return text.decode()
