# SPDX-License-Identifier: GPL-2.0
"""Checks the recordings that Android's opcontrol made with our daemon."""
import pytest

from selftests.support import checks


@pytest.fixture(autouse=True)
def needs_the_client(guest):
    if not (guest.workloads.parent / "android/android-opcontrol").exists():
        pytest.skip("COMPAT_DIR has no clients/opcontrol.cpp")


@pytest.mark.parametrize("reader", checks.READERS)
@pytest.mark.parametrize("name",
                         ["quick", "timer", "events", "reset", "second"])
def test_a_running_process_gets_its_symbols(guest, name, reader):
    recording = guest.recording(name)
    span = recording.spans[-1]
    taken = sum(sample.user and sample.tid == span.tid
                for sample in recording.stream.samples)
    named = sum(row.samples for row in recording.rows(reader)
                if (row.image, row.symbol) == (span.image, span.symbol))
    assert taken > 100
    assert named >= 0.99 * taken


@pytest.mark.parametrize("name", ["quick", "timer", "second"])
def test_nothing_is_missing(guest, name):
    recording = guest.recording(name)
    assert recording.backend == ("timer" if name == "timer" else guest.backend)
    checks.check_count(recording, checks.sampled_event(recording),
                       *recording.spans)
    checks.check_accounts(recording)


def test_events_are_the_ones_asked_for(guest):
    recording = guest.recording("events")
    sampled = {(sample.event.type, sample.event.config)
               for sample in recording.stream.samples}
    assert sampled == ({(1, 0)} if guest.backend == "timer"
                       else {(0, 0), (0, 1)})


def test_reset_forgets_only_the_past(guest):
    recording = guest.recording("reset")
    before, after = recording.spans
    assert not any(map(before.holds, recording.stream.samples))
    checks.check_count(recording, checks.sampled_event(recording), after)
