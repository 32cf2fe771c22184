# SPDX-License-Identifier: GPL-2.0
"""Checks what must remain of a recording whose recorder was killed or ran out of space."""
from pathlib import Path

from selftests.support.readers import opreport_rows, opreport_text, perf_rows
from selftests.support.stream import Stream


def check_opreport(folder: Path, root: Path, received: int) -> None:
    rows = opreport_rows(folder / "perf.data", root)
    assert sum(row.samples for row in rows) >= received > 100
    assert {"heavy", "light"} <= {row.symbol for row in rows}


def check_perf(folder: Path, root: Path, received: int) -> None:
    rows = perf_rows(folder / "perf.data", root)
    (event,) = Stream(folder / "perf.data").events
    assert sum(row.period for row in rows) >= received * event.period
    assert {"heavy", "light"} <= {row.symbol for row in rows}


def check_repaired(folder: Path, root: Path, received: int) -> None:
    check_opreport(folder, root, received)
    check_perf(folder, root, received)
    assert "The recording ends early" in opreport_text(folder / "perf.data", root)
