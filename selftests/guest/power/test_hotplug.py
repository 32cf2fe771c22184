# SPDX-License-Identifier: GPL-2.0
"""Checks the samples of a CPU that came online after the start, and left before the stop."""
from selftests.support import checks


def test_a_late_cpu_is_sampled_in_full(guest):
    recording = guest.recording("late")
    event = checks.sampled_event(recording)
    assert recording.backend == guest.backend
    checks.check_count(recording, event, *recording.spans, cpu=1)
    checks.check_split(recording.perf_rows(), guest.backend)
    checks.check_accounts(recording)
