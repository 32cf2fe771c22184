# SPDX-License-Identifier: GPL-2.0
"""Excluding the kernel or user mode drops that mode's samples, and leaves the other's unchanged."""
import pytest

from selftests.support import checks


def mode_total(recording, user):
    """Sum the periods of user or kernel samples, while the workload for that mode ran."""
    span = recording.spans[0 if user else 1]
    return sum(sample.period for sample in recording.stream.samples
               if sample.user == user and span.holds(sample))


@pytest.mark.parametrize("mode", ["user", "kernel"])
def test_filter(guest, mode, full_speed):
    filtered, user = guest.recording(mode), mode == "user"
    assert filtered.backend == guest.backend
    assert {sample.user for sample in filtered.stream.samples} == {user}
    unfiltered = mode_total(guest.recording("unfiltered"), user)
    assert mode_total(filtered, user) == pytest.approx(unfiltered, rel=0.05)
    checks.check_accounts(filtered)


def test_both_modes_are_sampled_without_a_filter(guest):
    recording = guest.recording("unfiltered")
    for span, user in zip(recording.spans, (True, False), strict=True):
        assert mode_total(recording, user) > 0.9 * (span.end - span.start)
    assert recording.total("sample_filtered") == 0


def test_the_timer_counts_what_it_filters(guest):
    if guest.backend != "timer":
        pytest.skip("counters may filter in hardware")
    kernel = guest.recording("kernel")
    span = kernel.spans[0]
    assert kernel.total("sample_filtered") == pytest.approx(
        (span.end - span.start) / 200000, rel=0.1)
