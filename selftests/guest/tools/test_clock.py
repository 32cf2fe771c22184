# SPDX-License-Identifier: GPL-2.0
"""Finds the phases that clock.sh recorded by the guest's wall clock."""
import collections
import re

from selftests.vm.host import call


def workloads(rows):
    samples = collections.Counter()
    for row in rows:
        if row.app in ("split", "syscalls"):
            samples[row.app] += row.samples
    return samples


def test_clock_times_find_each_phase(guest):
    recording = guest.recording("phases")
    logged = (guest.results / "phases.log").read_text().strip() + "Z"
    parts = [workloads(recording.opreport_rows(f"--time={span}")) for span in (
        "@1000000000,@1000000100", f"@1500000000,{logged}", f"{logged},")]
    assert [list(part) for part in parts] == [["split"], ["syscalls"], ["split"]]
    assert sum(parts, collections.Counter()) == workloads(recording.perf_rows())


def test_perf_reads_the_wall_clock_before_and_after_the_step(guest):
    header = call("perf", "report", "--header", "--stdio", "-i", guest.recording("phases").path)
    seconds = re.findall(r"reference time: .* = (\d+)\.\d+ \(TOD\)", header)
    assert [round(int(second), -2) for second in seconds] == [1000000000, 1500000000]
