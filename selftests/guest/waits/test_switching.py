# SPDX-License-Identifier: GPL-2.0
"""Checks that thinning loses no time, and misses no rare stall."""
import pytest

from selftests.guest.waits.folded import waited_ms


def test_the_one_stall_has_its_own_stack(guest):
    assert waited_ms(guest.recording("turns"), "OFF_CPU", "stalls") == pytest.approx(300, abs=3)


def test_all_time_is_counted_in_few_samples(guest):
    recording = guest.recording("turns")
    # At any moment one of the two processes waits, and during the stall both do.
    waited = sum(waited_ms(recording, event, "take_turns")
                 for event in ("OFF_CPU", "OFF_CPU_RUNNABLE"))
    assert waited == pytest.approx(int(recording.output) / 1000 + 600, rel=0.05)
    assert sum(row.samples for row in recording.opreport_rows() if "OFF_CPU" in row.event) < 2000
    assert "Waits were thinned" in recording.opreport_text()
