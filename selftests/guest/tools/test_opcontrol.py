# SPDX-License-Identifier: GPL-2.0
"""Checks the recordings of opcontrol.sh, with perf as the reader."""
import json

import pytest

from selftests.support.readers import perf_rows, share


@pytest.mark.parametrize("name", ["saved", "last", "killed"])
def test_recording_holds_only_its_own_part(guest, name):
    rows = perf_rows(guest.results / f"{name}.data", guest.root)
    heavy, light = share(rows, "heavy"), share(rows, "light")
    assert heavy / (heavy + light) == pytest.approx(0.75, abs=0.08)
    assert "syscalls" not in {row.app for row in rows}


def test_status_as_json(guest):
    status = json.loads((guest.results / "status.json").read_text())
    assert status["daemon_pid"] > 1 and not status["running"]
    assert status["active_backend"] == guest.backend
    assert [event["count"] for event in status["events"]] == [100000]
    assert status["sample_received"] > 0
