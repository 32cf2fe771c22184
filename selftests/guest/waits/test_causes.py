# SPDX-License-Identifier: GPL-2.0
"""Compares the waits that causes.sh recorded with those that the program makes."""
import pytest

from selftests.guest.waits.folded import waited_ms
from selftests.support.paths import HOST_BIN
from selftests.support.readers import run_reader


def test_each_wait_is_under_its_own_caller(guest):
    recording = guest.recording("ratio")
    times = [waited_ms(recording, "OFF_CPU", "main", "in_ratio", caller)
             for caller in ("sleeps", "waits_for_lock", "waits_for_pipe")]
    print(times)
    assert [100 * time / sum(times) for time in times] == pytest.approx([60, 30, 10], abs=3)
    assert sum(times) == pytest.approx(500, rel=0.05)


def test_perf_and_the_page_have_the_same_events(guest):
    recording = guest.recording("ratio")
    for event in ("OFF_CPU", "OFF_CPU_RUNNABLE"):
        ours, perfs = (sum(row.period for row in recording.rows(reader) if row.event == event)
                       for reader in ("opreport", "perf"))
        assert ours == perfs > 0
    page = run_reader(HOST_BIN / "opreport", "--format=html", f"--input={recording.path}",
                      f"--root={recording.root}")
    assert '"OFF_CPU"' in page and "waits_for_lock" in page
    assert "Time that threads slept" in recording.opreport_text()


def test_waiting_for_a_cpu_is_no_sleep(guest):
    recording = guest.recording("compete")
    assert waited_ms(recording, "OFF_CPU_RUNNABLE", "competes") == pytest.approx(200, rel=0.2)
    assert sum(row.period for row in recording.opreport_rows() if row.event == "OFF_CPU") < 2e6


def test_a_wait_is_reported_while_it_goes_on(guest):
    recording = guest.recording("hang")
    assert waited_ms(recording, "OFF_CPU", "main", "waits_for_pipe") == pytest.approx(3500, abs=150)
    assert sum(row.samples for row in recording.opreport_rows()
               if (row.event, row.app) == ("OFF_CPU", "waiter")) >= 2
