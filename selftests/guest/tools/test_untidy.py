# SPDX-License-Identifier: GPL-2.0
"""Checks the recording that untidy.sh made under awkward path names."""
import pytest

from selftests.support.readers import opreport_rows, perf_rows, share
from selftests.support.stream import Stream


@pytest.mark.parametrize("read", [perf_rows, opreport_rows])
def test_every_path_arrives_whole(guest, read):
    path = guest.results / "la séance #1=a/samples/à garder/perf.data"
    rows = read(path, guest.root)
    assert Stream(path).notes("vmlinux") == ["/le noyau/é"]
    assert {row.app for row in rows} == {"le progràm"}
    assert share(rows, "heavy") == pytest.approx(75, abs=5)
