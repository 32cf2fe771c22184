# SPDX-License-Identifier: GPL-2.0
"""Checks the recordings of bounds.sh: aggregated, limited in size, and piped."""
import re

import pytest

from selftests.support.readers import share


def check_count(recording, samples):
    (event,) = recording.stream.events
    assert sum(row.samples for row in recording.opreport_rows()) == samples
    assert sum(row.period for row in recording.perf_rows()) == samples * event.period


def test_a_full_table_loses_no_sample(guest):
    recording = guest.recording("many")
    check_count(recording,
                recording.total("sample_received") - recording.total("sample_lost_overflow"))


@pytest.mark.parametrize("name", ["limited", "limited_merged"])
def test_the_limit_is_kept_and_shown(guest, name):
    recording = guest.recording(name)
    assert 64000 < recording.path.stat().st_size <= 65536
    assert "at its size limit" in recording.opreport_text()
    check_count(recording, int(recording.output))


def test_the_pipe_carries_every_sample(guest):
    recording = guest.recording("piped")
    assert recording.path.stat().st_size > 65536 and "ns=" in recording.output
    check_count(recording, int(re.search(r"operf: (\d+) samples, 0 lost", recording.output)[1]))
    assert share(recording.perf_rows(), "heavy") == pytest.approx(75, abs=3)
