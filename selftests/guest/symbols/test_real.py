# SPDX-License-Identifier: GPL-2.0
"""On a real program, counts equal perf's and lines agree with addr2line."""
import collections

import pytest

from selftests.host.helpers.reporting import Report
from selftests.vm.host import call


@pytest.fixture
def recording(guest):
    recording = guest.recording("enough")
    if not recording.path.exists():
        pytest.skip("zlib1g-dev is installed without its examples")
    return recording


def counts(rows):
    sums = collections.Counter()
    for row in rows:
        # Leave out PLT stubs: in a static program, perf gives them no name or counts them as _init.
        if row.image == "enough" and "@" not in row.symbol \
                and not row.symbol.startswith(("0x", "(no", "_init")):
            sums[row.symbol] += row.samples
    return sums


def test_counts_equal_perfs(recording):
    ours = counts(recording.opreport_rows())
    assert ours == counts(recording.perf_rows())
    assert len(ours) >= 3 and ours.total() >= 200


def test_lines_agree_with_addr2line(guest, recording):
    rows = [row for row in Report("-dgfx", "-R", guest.root, "--input", recording.path).rows
            if row["file"].endswith("enough.c")]
    tools = guest.target.cross_compile
    lines = call(tools + "addr2line", "-e", f"{guest.root}{rows[0]['image']}",
                 *(row["vma"] for row in rows)).splitlines()
    assert [f"{row['file']}:{row['line']}" for row in rows] == [line.split()[0] for line in lines]
    assert len(set(lines)) >= 15
