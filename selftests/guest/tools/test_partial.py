# SPDX-License-Identifier: GPL-2.0
"""Checks partial.sh's recording of a 0.3 s child, whose fork and exec the module cannot report."""
import pytest

from selftests.support.readers import share


@pytest.mark.parametrize("reader", ["perf", "opreport"])
def test_child_has_its_symbols(guest, reader):
    recording = guest.recording("partial")
    assert recording.stream.notes("mappings") == ["partial"]
    rows = recording.rows(reader)
    assert share(rows, "heavy") + share(rows, "light") > 90
    assert share(rows, "heavy") > 65
