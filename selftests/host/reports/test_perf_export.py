# SPDX-License-Identifier: GPL-2.0
"""--format=perf writes the selected samples, each with the mappings that held at its time."""
import collections

import pytest

from selftests.host.helpers.public import PUBLIC, needs_public
from selftests.host.helpers.reporting import Report, opreport
from selftests.host.helpers.synthetic import PERIOD, WEIGHT, Recording
from selftests.support.readers import perf_rows


@pytest.fixture
def export(tmp_path):
    def run(*arguments, data=None):
        result = opreport("--format=perf", "-o", tmp_path / "out.data", *arguments, data=data)
        assert result.returncode == 0, result.stderr
        return tmp_path / "out.data"
    return run


def by_perf(path, *keys, value="samples"):
    sums = collections.Counter()
    for row in perf_rows(path, path.parent):
        sums[" ".join(getattr(row, key) for key in keys)] += getattr(row, value)
    return dict(sums)


def test_an_address_that_is_reused_follows_its_mappings(export):
    recording = Recording()
    recording.comm(5, "first")
    for path in "/a.so", "/b.so", "/a.so":
        recording.mmap(5, 0x1000, 0x1000, path)
        recording.sample(5, 0x1800)
    recording.comm(5, "second", is_exec=True)
    recording.sample(5, 0x1800)
    counts = by_perf(export(data=recording.data), "app", "image")
    assert counts.pop("first a.so") == 2 and counts.pop("first b.so") == 1
    (after_exec, count), = counts.items()
    assert count == 1 and after_exec.startswith("second") and ".so" not in after_exec


def test_other_processes_leave_no_trace(export):
    recording = Recording()
    for pid, name in (5, "wanted"), (6, "private"):
        recording.comm(pid, name)
        recording.mmap(pid, 0x1000, 0x1000, f"/bin/{name}")
        recording.sample(pid, 0x1800)
    path = export("tgid:5", data=recording.data)
    assert by_perf(path, "app", "image") == {"wanted wanted": 1}
    assert b"private" not in path.read_bytes()


def test_events_keep_their_names_and_periods(export):
    recording = Recording()
    recording.event(2, "MISSES", 70)
    for event in 2, 1, 2:
        recording.sample(5, 0x1800, event=event)
    assert by_perf(export(data=recording.data), "event", value="period") == {
        "CPU_CYCLES": 1000, "MISSES": 140}


def merged(count):
    recording = Recording(PERIOD | WEIGHT)
    recording.note("aggregate=60")
    recording.sample(5, 0x1800, 1000, count)
    return recording.data


def test_a_merged_sample_becomes_its_samples_again(export):
    path = export(data=merged(7))
    assert by_perf(path, "event") == {"CPU_CYCLES": 7}
    assert by_perf(path, "event", value="period") == {"CPU_CYCLES": 1000}


@pytest.mark.parametrize("data, cause", [(merged(2**40), "limit of 16777216"),
                                         (Recording().data, "no samples")])
def test_what_cannot_be_exported_is_refused(tmp_path, data, cause):
    result = opreport("--format=perf", "-o", tmp_path / "out.data", data=data)
    assert result.returncode == 1 and cause in result.stderr


def test_lost_samples_are_still_declared(export):
    recording = Recording()
    recording.sample(5, 0x1800)
    recording.side_band(13, recording.pack("Q", 42))
    assert "42" in Report(f"--input={export(data=recording.data)}").warnings


@needs_public
@pytest.mark.parametrize("name", ["quipper-callgraph-3.8", "quipper-piped.no_attr_ids-4.14",
                                  "simpleperf-perf_with_tracepoint_event"])
def test_perf_finds_the_samples_of_other_recorders(export, name):
    source = f"--input={PUBLIC / name}.data"
    path = export(source)
    for value in "samples", "period":
        assert by_perf(path, "event", value=value) == Report(source).by("event", value=value)
    assert Report(f"--input={path}").by("image") == Report(source).by("image")
