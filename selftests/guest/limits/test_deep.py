# SPDX-License-Identifier: GPL-2.0
"""With the costliest settings, a program keeps half its speed and the report shows throttling."""
import pytest

from selftests.support import checks


@pytest.fixture(params=["fp", "stack"])
def recording(guest, request):
    return guest.recording(request.param)


def test_the_workload_keeps_half_its_speed(guest, recording):
    (alone,) = guest.recording("alone").spans
    (sampled,) = recording.spans
    assert sampled.end - sampled.start <= 2 * (alone.end - alone.start)


def test_the_samples_are_large_and_accounted_for(recording):
    checks.check_accounts(recording)
    own = sum(map(recording.spans[0].holds, recording.stream.samples))
    assert own > 100
    assert recording.path.stat().st_size > own * 256 * 8


def test_the_report_shows_the_throttling(guest, recording):
    throttles = recording.total("sample_throttled")
    # The poll back end samples at a fixed rate whatever the count, so it may need no throttling.
    assert throttles or guest.backend == "poll"
    report = recording.opreport_text()
    assert (f"Times throttled: {throttles:,}" in report) == bool(throttles)
