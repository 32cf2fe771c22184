# SPDX-License-Identifier: GPL-2.0
"""Checks what live.sh recorded of running processes, terminals and signals."""
import re

from selftests.support.readers import perf_rows
from selftests.support.stream import Stream


def test_pid_keeps_the_process_and_its_child_alone(guest):
    path = guest.results / "watched.data"
    rows = perf_rows(path, guest.root)
    assert {"split", "syscalls"} <= {row.app for row in rows} <= {"split", "syscalls", "sh"}
    assert "heavy" in {row.symbol for row in rows}
    pids = {sample.pid for sample in Stream(path).samples}
    assert len(pids) == 2 and int((guest.results / "watched.pid").read_text()) in pids


def test_live_count_and_summary_match_the_recording(guest):
    screen = (guest.results / "typed.screen").read_bytes().decode()
    live = int(re.search(r"operf: (\d+) samples\x1b\[K\r", screen)[1])
    final = int(re.search(r"operf: (\d+) samples, 0 lost", screen)[1])
    assert 0 < live <= final == len(Stream(guest.results / "typed.data").samples)
