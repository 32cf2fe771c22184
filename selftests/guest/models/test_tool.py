# SPDX-License-Identifier: GPL-2.0
"""Checks perf's profile of branchy, which runs 20 million instructions in each function."""
import pytest


@pytest.mark.parametrize("event, straight, branching", [
    ("cycles", 40e6, 40e6),
    ("branches", 20e6 / 32, 20e6 / 2),
])
def test_periods_add_up_to_the_work(guest, event, straight, branching):
    periods = {row.symbol: row.period for row in guest.recording("perf").perf_rows()
               if row.event.startswith(event)}
    assert periods["straight"] == pytest.approx(straight, rel=0.1)
    assert periods["branching"] == pytest.approx(branching, rel=0.02)
