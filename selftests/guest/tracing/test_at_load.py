# SPDX-License-Identifier: GPL-2.0
"""Checks a recording that began at module load, with neither /sys nor /proc mounted."""
from selftests.support.readers import run_reader


def test_holds_what_ran_before_the_mount(guest):
    recording = guest.recording("boot")
    assert any(row.symbol == "heavy" for row in recording.perf_rows())
    assert len(recording.stream.samples) == recording.total("sample_received")


def test_has_the_kernels_build_id(guest):
    events = run_reader("perf", "script", "--force", "--show-mmap-events", "--fields=tid",
                        f"--input={guest.recording('boot').path}")
    kernel = next(line for line in events.splitlines() if "[kernel.kallsyms]" in line)
    build_id = kernel.split("<")[1].split(">")[0]
    assert len(build_id) == 40
    assert b"GNU\0".hex() + build_id in (guest.results / "notes").read_text()
