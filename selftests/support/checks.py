# SPDX-License-Identifier: GPL-2.0
"""What the host halves of several collections expect of a recording."""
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
    """The rows are those of one event, recorded over the split workload."""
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
    """A report on the split workload that needs neither maps nor a reader."""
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
    """The samples' periods add up to what the guest's clock says happened."""
    counted = sum(sample.period for sample in recording.stream.samples
                  if sample.event is event and sample.cpu == cpu
                  and span.holds(sample))
    happened = (span.end - span.start) / nanoseconds_each
    assert counted == pytest.approx(happened, rel=0.02), event


def check_accounts(recording: Recording) -> None:
    """Received equals stored plus lost, and the stream owns up to the loss."""
    stream = recording.stream
    lost = recording.total("sample_lost_overflow")
    assert recording.total("sample_received") == len(stream.samples) + lost
    assert stream.lost_samples == lost
    assert stream.lost_sideband == recording.total("event_lost_overflow")


def sampled_event(recording: Recording) -> Event:
    (event,) = {sample.event.id: sample.event
                for sample in recording.stream.samples}.values()
    return event
