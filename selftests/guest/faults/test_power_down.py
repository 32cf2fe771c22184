# SPDX-License-Identifier: GPL-2.0
"""A burst of work after a sleep gets as many samples as the first burst, before any sleep.

Where nothing announces the power-down, it lacks those that were due before the watchdog noticed.
"""
import pytest

PERIOD_MS = 0.2
# The watchdog looks every 100 ms and again after 10. Timers may be an eighth and a tick late.
WATCHDOG_MS = 140


def test_bursts_are_sampled_alike(guest):
    recording = guest.recording("bursts")
    first, *later = (sum(map(span.holds, recording.stream.samples)) for span in recording.spans)
    assert recording.backend == "native"
    assert first > 40
    if guest.target.name == "armv7":
        assert all(first - WATCHDOG_MS / PERIOD_MS <= count <= 1.02 * first for count in later)
    else:
        assert later == pytest.approx([first] * len(later), rel=0.1)


def test_only_an_unannounced_power_down_needs_the_watchdog(guest):
    revived = guest.recording("bursts").total("overflow_missed") > 0
    assert revived == (guest.target.name == "armv7")
