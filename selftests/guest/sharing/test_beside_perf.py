# SPDX-License-Identifier: GPL-2.0
"""When our module and perf stat run together, both get the right counts."""
import pytest

from selftests.support import checks

INSTRUCTIONS = (0, 1)     # the attr's type and config


def test_our_numbers(guest):
    recording = guest.recording("beside")
    assert recording.backend == guest.backend
    assert len(recording.stream.events) == 2
    for event in recording.stream.events:
        each = (checks.NANOSECONDS_PER_INSTRUCTION
                if (event.type, event.config) == INSTRUCTIONS else 1)
        checks.check_count(recording, event, *recording.spans, each)
        checks.check_split([row for row in recording.perf_rows()
                            if row.event == event.name], guest.backend)


def test_their_numbers(guest):
    """Compare with the elapsed time, not the workload's size: perf counts our interrupts too."""
    (span,) = guest.recording("beside").spans
    line = (guest.results / "beside.perf").read_text().split()[-1]
    count, _, name, _, share_of_time, *_ = line.split(",")
    assert (name, float(share_of_time)) == ("instructions", 100)
    assert int(count) == pytest.approx(
        (span.end - span.start) / checks.NANOSECONDS_PER_INSTRUCTION, rel=0.02)
