# SPDX-License-Identifier: GPL-2.0
"""Checks a recording of two CPUs, each of which ran a pinned copy of the split workload."""
from collections import Counter

import pytest

from selftests.support import checks


@pytest.mark.parametrize("reader", checks.READERS)
@pytest.mark.parametrize("name", ["at_once", "in_turn"])
def test_split(guest, name, reader):
    recording = guest.recording(name)
    assert recording.backend == guest.backend
    checks.check_split(checks.named_rows(recording, reader), guest.backend)


def test_each_cpu_is_sampled_in_full(guest, full_speed):
    recording = guest.recording("in_turn")
    assert len(recording.spans) == 2
    for cpu, span in enumerate(recording.spans):
        checks.check_count(recording, checks.sampled_event(recording), span,
                           cpu=cpu)
        assert {sample.cpu for sample in recording.stream.samples
                if sample.tid == span.tid and span.holds(sample)} == {cpu}


def test_each_cpu_keeps_its_own_accounts(guest):
    recording = guest.recording("at_once")
    stored = Counter(sample.cpu for sample in recording.stream.samples)
    checks.check_accounts(recording)
    for cpu in (0, 1):
        assert stored[cpu] > 100
        assert stored[cpu] == recording.stats[f"cpu{cpu}/sample_received"]
