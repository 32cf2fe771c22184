# SPDX-License-Identifier: GPL-2.0
"""Checks a window that flight.sh's save() wrote."""
import re

import pytest

from selftests.support.guest import Recording
from selftests.support.readers import run_reader, share


def check_span(recording: Recording, seconds: int, tolerance: float) -> None:
    lines = run_reader("perf", "script", "--force", "--hide-call-graph", "--fields=time",
                       f"--input={recording.path}")
    times = [float(time) for time in re.findall(r"^ *(\d+\.\d+):", lines, re.M)]
    asked = int(recording.output) / 1e9
    print(f"{len(times)} samples from {min(times) - asked:.2f} to {max(times) - asked:.2f} s")
    assert (min(times), max(times)) == pytest.approx((asked - seconds, asked), abs=tolerance)


def check_names(recording: Recording, reader: str) -> None:
    """One process began long before the window, and the others ended within it."""
    rows = recording.rows(reader)
    own = [row for row in rows if row.image in ("pulse", "split")]
    assert share(own, "beats") == pytest.approx(50, abs=20)
    assert share(own, "heavy") + share(own, "light") == pytest.approx(50, abs=20)
    assert {row.app for row in own if row.symbol == "beats"} == {"pulse"}
    assert {row.app for row in own if row.symbol == "heavy"} == {"split"}
