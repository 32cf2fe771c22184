# SPDX-License-Identifier: GPL-2.0
"""Boots a guest, runs one command in it, and checks the console for kernel errors."""

import contextlib
import ctypes
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from . import rootfs, transfer
from .host import HarnessError
from .link import Channel, Link
from .machine import Machine

POLL_SECONDS = 0.01
BACKTRACE_SECONDS = 5
PR_SET_PDEATHSIG = 1
KERNEL_HANG = r"watchdog: BUG: |(?:rcu: )?INFO: (?:task .* blocked|rcu.* stall)"
KERNEL_TROUBLE = re.compile(
    r"^(?:\[[^]]*\] ?)*("
    r"(?:WARNING: (?:CPU: |.* at |possible |inconsistent |suspicious )|BUG: |kernel BUG |Oops"
    r"|Internal error: |Unable to handle kernel |general protection fault|Kernel panic|UBSAN: "
    rf"|{KERNEL_HANG}|irq \d+: nobody cared|Uhhuh\. NMI received|unchecked MSR access).*)", re.M)


class Deadline:
    """The run's time limit. Once the kernel reports a hang, only a few more seconds are left."""

    def __init__(self, timeout: float, console: Path) -> None:
        self.timeout = timeout
        self._end = time.monotonic() + timeout
        self._console = console
        self._checked = 0

    def has_passed(self) -> bool:
        with open(self._console, "rb") as console:
            console.seek(self._checked)
            lines, newline, _ = console.read().rpartition(b"\n")
        self._checked += len(lines + newline)
        if re.search(KERNEL_HANG, lines.decode(errors="replace")):
            self._end = min(self._end, time.monotonic() + BACKTRACE_SECONDS)
        return time.monotonic() >= self._end


def run(machine: Machine, command: list[str], folder: Path | None = None,
        with_perf: bool = False, timeout: float = 600) -> int:
    """Run command in a new guest, pass its output on, and return its exit status."""
    board = machine.target.board
    overlays = [rootfs.perf_files(machine.target.arch)] if with_perf else []
    with (tempfile.TemporaryDirectory(prefix="oprofilefs-vm-") as scratch,
          tempfile.TemporaryFile() as outbound, tempfile.TemporaryFile() as inbound,
          open(os.memfd_create("guest-ram"), "rb+") as ram):
        ram.truncate(board.ram_size)
        console = Path(scratch, "console")
        console.touch()
        qemu_command = machine.command(ram.fileno(), Path(scratch), console)
        sent = transfer.pack(outbound, f"exec {shlex.join(command)}\n", folder, overlays)
        link = Link(ram.fileno(), board.window_offset)
        try:
            with started(qemu_command, ram.fileno()) as qemu:
                status = converse(qemu, link, outbound, inbound, Deadline(timeout, console))
            if folder:
                transfer.unpack(inbound, folder, sent)
            problem = None
        except HarnessError as error:
            problem = str(error)
        log = console.read_text(errors="replace")
    if trouble := KERNEL_TROUBLE.search(log):
        problem = f"the guest's kernel reported: {trouble[1]}"
    if problem:
        raise HarnessError(f"{problem}\n--- console log ---\n{log}".rstrip())
    return status


@contextlib.contextmanager
def started(command: list[str], ram: int) -> Iterator[subprocess.Popen[bytes]]:
    def die_with_parent() -> None:
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)

    # Collect QEMU's messages in a file, to filter out the one about our own SIGTERM.
    with tempfile.TemporaryFile() as messages:
        qemu = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=messages,
                                stderr=messages, pass_fds=[ram], preexec_fn=die_with_parent)
        try:
            yield qemu
        finally:
            qemu.terminate()  # SIGTERM first, so that QEMU flushes any logs that --qemu asked for
            with contextlib.suppress(subprocess.TimeoutExpired):
                qemu.wait(10)
            qemu.kill()
            qemu.wait()
            messages.seek(0)
            sys.stderr.buffer.writelines(
                line for line in messages if b"terminating on signal" not in line)
            sys.stderr.buffer.flush()


def converse(qemu: subprocess.Popen[bytes], link: Link, outbound: IO[bytes], inbound: IO[bytes],
             deadline: Deadline) -> int:
    sinks = {Channel.STDOUT: sys.stdout.buffer, Channel.STDERR: sys.stderr.buffer,
             Channel.ARCHIVE: inbound}
    while not deadline.has_passed():
        ended = qemu.poll() is not None
        link.feed(outbound)
        for channel, data in link.frames():
            if channel is Channel.STATUS:
                return data[0]
            sinks[channel].write(data)
            sinks[channel].flush()
        if ended:
            raise HarnessError("the guest stopped before the command ended")
        time.sleep(POLL_SECONDS)
    raise HarnessError(f"timed out after {deadline.timeout:g} s; --timeout sets the limit")
