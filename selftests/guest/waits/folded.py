# SPDX-License-Identifier: GPL-2.0
"""Reads the time that a recording's stacks waited."""
from selftests.support.guest import Recording
from selftests.support.paths import HOST_BIN
from selftests.support.readers import run_reader


def waited_ms(recording: Recording, event: str, *functions: str) -> float:
    """Return the time of the stacks that have all these functions."""
    report = run_reader(HOST_BIN / "opreport", "--format=folded", f"event:{event}",
                        f"--input={recording.path}", f"--root={recording.root}")
    stacks = (line.rpartition(" ") for line in report.splitlines())
    return sum(int(weight) for stack, _, weight in stacks
               if set(functions) <= set(stack.split(";"))) / 1e6
