# SPDX-License-Identifier: GPL-2.0
"""Programs that live for a few milliseconds keep their names, and no record of them is lost."""
from collections import Counter

import pytest

from selftests.support import checks
from selftests.support.stream import EXIT, FORK


@pytest.mark.parametrize("reader", checks.READERS)
@pytest.mark.parametrize("name", ["operf", "daemon", "hotplug"])
def test_99_percent_get_their_image_and_symbol(guest, name, reader):
    recording = guest.recording(name)
    spans = {span.tid: span for span in recording.spans}
    logged = Counter((span.image, span.symbol) for sample in recording.stream.samples
                     if sample.user and (span := spans.get(sample.tid)) and span.holds(sample))
    named = Counter()
    for row in recording.rows(reader):
        named[row.image, row.symbol] += row.samples
    assert len(logged) == 2
    for function, count in logged.items():
        assert count > 100 and named[function] == pytest.approx(count, rel=0.01), function


@pytest.mark.parametrize("name", ["operf", "daemon"])
def test_every_task_is_announced(guest, name):
    recording = guest.recording(name)
    stream, born = recording.stream, {span.tid for span in recording.spans}
    assert len(born) == 400
    for kind in (FORK, EXIT):
        assert born <= {tid for _, _, tid, _ in stream.tasks(kind)}
    assert born == {comm.tid for comm in stream.comms
                    if comm.exec and comm.name.startswith("brief_")}
    assert stream.notes("mappings") == ["perf"] and not stream.lost_sideband


def test_the_gap_after_a_cpu_came_online_is_admitted(guest):
    assert "A CPU came online" in " ".join(guest.recording("hotplug").stream.notes("warning"))
