# SPDX-License-Identifier: GPL-2.0
"""A count of 1 does not hang the machine, and the recording says which count was used instead."""
import statistics

import pytest

from selftests.support import checks
from selftests.support.stream import THROTTLE


@pytest.mark.parametrize("name", ["one", "every"])
def test_the_workload_keeps_half_its_speed(guest, name):
    (alone,) = guest.recording("alone").spans
    (sampled,) = guest.recording(name).spans
    assert sampled.end - sampled.start <= 2 * (alone.end - alone.start)


@pytest.mark.parametrize("name", ["one", "every"])
def test_throttling_is_owned_up_to(guest, name):
    recording = guest.recording(name)
    checks.check_accounts(recording)
    assert bool(recording.stream.of_type(THROTTLE)) == bool(
        recording.total("sample_throttled"))


def test_the_real_period_is_recorded(guest, full_speed):
    recording = guest.recording("one")
    samples = list(filter(recording.spans[0].holds, recording.stream.samples))
    # Compare medians, since throttling leaves long gaps that would distort a mean.
    gap = statistics.median(later.time - earlier.time
                            for earlier, later in zip(samples, samples[1:]))
    period = statistics.median(sample.period for sample in samples)
    assert period == pytest.approx(gap, rel=0.05)
    if guest.backend != "poll":
        used = str(samples[0].event.period)
        assert used in recording.status
        assert used in " ".join(recording.stream.notes("substitution"))
