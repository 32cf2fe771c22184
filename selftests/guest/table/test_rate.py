# SPDX-License-Identifier: GPL-2.0
"""Checks the recordings of rate.sh."""
import statistics

import pytest

from selftests.support.stacks import Stacks


def intervals(guest, name):
    """The nanoseconds between the loop's samples, without the first and last twentieth."""
    times = [stack.time for stack in Stacks(guest, name).during("main")]
    ordered = sorted(later - earlier for earlier, later in zip(times, times[1:]))
    return ordered[len(ordered) // 20:-len(ordered) // 20]


def test_a_loop_at_the_default_rate_keeps_its_split(guest):
    names = [{frame.symbol for frame in stack.frames}
             for stack in Stacks(guest, "default").during("main")]
    control, background = (sum(name in frames for frames in names)
                           for name in ["control", "background"])
    assert 100 * control / (control + background) == pytest.approx(10, abs=2)


@pytest.mark.parametrize("name, mean", [("default", 1000000), ("frequency", 250000)])
def test_periods_vary_around_the_frequency(guest, name, mean):
    gaps = intervals(guest, name)
    assert statistics.mean(gaps) == pytest.approx(mean, rel=0.06)
    assert gaps[0] < 0.85 * mean < 1.15 * mean < gaps[-1]


def test_a_named_count_stays_exact(guest):
    gaps = intervals(guest, "named")
    assert [gaps[0], gaps[-1]] == pytest.approx([700000, 700000], rel=0.02)


def test_trimmed_kallsyms_gives_the_same_names(guest):
    trimmed, whole = (Stacks(guest, f"{name}/perf").all for name in ["trimmed", "whole"])
    assert [[frame.symbol for frame in stack.frames] for stack in trimmed] == \
           [[frame.symbol for frame in stack.frames] for stack in whole]
    assert any(frame.symbol == "read_zero" for stack in trimmed for frame in stack.frames)
