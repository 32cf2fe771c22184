# SPDX-License-Identifier: GPL-2.0
"""Checks of a recording, shared by the test_*.py files of several guest collections."""
from pathlib import Path

import pytest

from selftests.support.guest import Recording, Span
from selftests.support.readers import Row, share
from selftests.support.stream import Event
from selftests.vm.host import call

READERS = ("perf", "opreport")
NANOSECONDS_PER_INSTRUCTION = 2     # at --icount=1; a cycle is a nanosecond


def named_rows(recording: Recording, reader: str) -> list[Row]:
    if "partial" in recording.stream.notes("mappings"):
        pytest.skip("without tracing, only the daemon finds new mappings")
    return recording.rows(reader)


def check_split(rows: list[Row], backend: str) -> None:
    """Check the split workload's 75% and 25%. The rows must be those of a single event."""
    own = [row for row in rows if row.image == "split"]
    points = 3 if backend == "poll" else 2
    assert own, rows
    assert share(own, "heavy") == pytest.approx(75, abs=points)
    assert share(own, "light") == pytest.approx(25, abs=points)


def function_range(program: Path, name: str) -> range:
    symbols = call("nm", "-P", program)
    line = next(line for line in symbols.splitlines()
                if line.startswith(name + " "))
    start, size = (int(word, 16) for word in line.split()[2:])
    start &= ~1     # the Thumb bit
    return range(start, start + size)


def rows_by_address(recording: Recording, program: Path,
                    event: Event) -> list[Row]:
    """Name the split workload's samples by address alone, with no mappings, perf or opreport."""
    tids = {span.tid for span in recording.spans}
    functions = {name: function_range(program, name)
                 for name in ("heavy", "light")}
    return [Row(event.name, 1, sample.period, "split", "split",
                next((name for name, addresses in functions.items()
                      if sample.ip in addresses), "other"))
            for sample in recording.stream.samples
            if sample.event is event and sample.user and sample.tid in tids]


def check_count(recording: Recording, event: Event, span: Span,
                nanoseconds_each: int = 1, cpu: int = 0) -> None:
    """Check that the samples' periods add up to the events that the elapsed time implies."""
    counted = sum(sample.period for sample in recording.stream.samples
                  if sample.event is event and sample.cpu == cpu
                  and span.holds(sample))
    happened = (span.end - span.start) / nanoseconds_each
    assert counted == pytest.approx(happened, rel=0.02), event


def check_accounts(recording: Recording) -> None:
    """Check that samples received equal stored plus lost, and that the stream records the loss."""
    stream = recording.stream
    lost = recording.total("sample_lost_overflow")
    assert recording.total("sample_received") == len(stream.samples) + lost
    assert stream.lost_samples == lost
    assert stream.lost_sideband == recording.total("event_lost_overflow")


def sampled_event(recording: Recording) -> Event:
    (event,) = {sample.event.id: sample.event
                for sample in recording.stream.samples}.values()
    return event
