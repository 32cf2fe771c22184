# SPDX-License-Identifier: GPL-2.0
"""A burst of work after a sleep gets as many samples as the first burst, before any sleep."""
import pytest


def test_bursts_are_sampled_alike(guest):
    recording = guest.recording("bursts")
    first, *later = (sum(map(span.holds, recording.stream.samples)) for span in recording.spans)
    assert recording.backend == "native"
    assert first > 40
    assert later == pytest.approx([first] * len(later), rel=0.1)


def test_only_an_unannounced_power_down_needs_the_watchdog(guest):
    revived = guest.recording("bursts").total("overflow_missed") > 0
    assert revived == (guest.target.name == "armv7")
