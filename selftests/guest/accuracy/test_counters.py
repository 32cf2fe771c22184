# SPDX-License-Identifier: GPL-2.0
"""Checks recordings of several events at once. In this guest, an instruction takes two cycles."""
import pytest

from selftests.support import checks

# Each event as the type and config of its perf_event_attr.
CYCLES, INSTRUCTIONS, REFERENCE_CYCLES = (0, 0), (0, 1), (4, 0x300)


def check_every_event(guest, recording, kinds):
    events = recording.stream.events
    assert recording.backend == guest.backend
    assert sorted((event.type, event.config) for event in events) == kinds
    for event in events:
        each = checks.NANOSECONDS_PER_INSTRUCTION
        if (event.type, event.config) != INSTRUCTIONS:
            each = 1
        checks.check_count(recording, event, *recording.spans, each)
        rows = checks.rows_by_address(recording, guest.workloads / "split",
                                      event)
        checks.check_split(rows, guest.backend)
    checks.check_accounts(recording)


def test_cycles_and_instructions(guest):
    check_every_event(guest, guest.recording("both"), [CYCLES, INSTRUCTIONS])


@pytest.mark.parametrize("reader", checks.READERS)
def test_readers_keep_the_events_apart(guest, reader):
    recording = guest.recording("both")
    rows = checks.named_rows(recording, reader)
    for event in recording.stream.events:
        own = [row for row in rows if row.event == event.name]
        checks.check_split(own, guest.backend)
        assert sum(row.samples for row in own) == sum(
            sample.event is event for sample in recording.stream.samples)


def test_every_counter(guest):
    slots = int((guest.results / "slots").read_text())
    kinds = [CYCLES] + [INSTRUCTIONS] * (slots - 1)
    if guest.target.isa == "x86_64" and slots == 7:
        kinds[-1] = REFERENCE_CYCLES
    check_every_event(guest, guest.recording("every"), kinds)


def test_an_event_that_never_counts(guest):
    alone, beside = guest.recording("never"), guest.recording("beside_never")
    assert len(alone.stream.events) == 1
    assert alone.stream.samples == []
    assert alone.total("sample_received") == 0

    assert len(beside.stream.events) == 2
    event = checks.sampled_event(beside)
    assert (event.type, event.config) == CYCLES
