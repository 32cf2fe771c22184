# SPDX-License-Identifier: GPL-2.0
"""Every core gets samples, although all their PMUs share one interrupt line."""
from collections import Counter

import pytest

from selftests.support import checks

CYCLES_OF_SPLIT = 30_000_000 * checks.NANOSECONDS_PER_INSTRUCTION


def test_every_core_gives_its_user_samples(guest):
    recording = guest.recording("four")
    tids = {span.tid for span in recording.spans if span.image == "split"}
    by_cpu = Counter(sample.cpu for sample in recording.stream.samples if sample.tid in tids)
    assert recording.backend == "native"
    assert all(sample.user for sample in recording.stream.samples)
    assert by_cpu == pytest.approx(dict.fromkeys(range(4), CYCLES_OF_SPLIT / 150000), rel=0.05)
