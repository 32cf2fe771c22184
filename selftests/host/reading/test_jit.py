# SPDX-License-Identifier: GPL-2.0
"""Generated code gets the name that it had in that process at that time, or is marked."""
import collections
import random

import pytest

from selftests.host.helpers.annotating import run_tool
from selftests.host.helpers.jitdump import Dump, Monotonic
from selftests.host.helpers.reporting import Report
from selftests.host.helpers.synthetic import Recording

CODE, UNNAMED = 0x10000, "(no symbols)"


def started(kind=Monotonic):
    recording = kind()
    recording.mmap(5, CODE, 0x1000, "//anon")
    return recording


def report_on(folder, recording, *specification):
    return Report("-p", folder, *specification, data=recording.data)


def random_functions(rng):
    return [(CODE + rng.randrange(0xf00), rng.choice([1, 7, 40, 200]), f"f{rng.randrange(60)}")
            for _ in range(120)]


@pytest.mark.parametrize("seed", range(3))
def test_a_map_agrees_with_a_plain_search(tmp_path, seed):
    rng, recording, expected = random.Random(seed), started(), collections.Counter()
    functions = random_functions(rng)
    (tmp_path / "perf-5.map").write_text("".join("%x %x %s\n" % each for each in functions))
    for address in range(CODE, CODE + 0x1000):
        recording.sample(5, address)
        names = sorted({name for start, size, name in functions if 0 <= address - start < size})
        shown = " | ".join(names[:3] + ["..."] * (len(names) > 3))
        expected[f"[ambiguous] {shown}" if len(names) > 1 else shown or UNNAMED] += 1
    report = report_on(tmp_path, recording)
    assert report.by("symbol") == expected and "perf-5.map gives several names" in report.warnings


def test_an_overlap_without_samples_gets_no_notice(tmp_path):
    (tmp_path / "perf-5.map").write_text("10000 20 a\n10000 20 a\n10010 20 b\n")
    recording = started()
    recording.sample(5, CODE)
    report = report_on(tmp_path, recording)
    assert (report.by("symbol"), report.warnings) == ({"a": 1}, "")


@pytest.mark.parametrize("seed, order", [(0, "<"), (1, ">"), (2, "<")])
def test_a_dump_agrees_with_a_replay(tmp_path, seed, order):
    rng, recording, dump = random.Random(seed), started(), Dump(5, order)
    memory, expected = {}, collections.Counter()
    for start, size, name in random_functions(rng):
        index = dump.load(recording.tick(None), start, size, name)
        dump.add(2, recording.time, b"source lines, which are skipped")
        if rng.random() < 0.3:
            memory.update(dict.fromkeys(range(start, start + size), UNNAMED))
            old, start = start, CODE + rng.randrange(0xf00)
            dump.move(recording.tick(None), index, old, start, size)
        memory.update(dict.fromkeys(range(start, start + size), name))
        for address in rng.sample(range(CODE, CODE + 0x1000, 64), 20):
            recording.sample(5, address)
            expected[memory.get(address, UNNAMED)] += 1
    (tmp_path / "jit-5.dump").write_bytes(dump.data)
    report = report_on(tmp_path, recording)
    assert (report.by("symbol"), report.warnings) == (expected, "")


def reused(recording, flags=0):
    dump = Dump(5, flags=flags)
    for name in ("first", "second"):
        dump.load(recording.tick(None), CODE, 16, name)
        recording.sample(5, CODE)
    return dump.data


@pytest.mark.parametrize("kind, flags, note, cause", [
    (Recording, 0, "", "-k mono"), (Monotonic, 1, "", "CPU's own clock"),
    (Monotonic, 0, "aggregate=1", "aggregated")])
def test_times_that_cannot_be_compared_are_not_used(tmp_path, kind, flags, note, cause):
    recording = started(kind)
    recording.note(note)
    (tmp_path / "jit-5.dump").write_bytes(reused(recording, flags))
    report = report_on(tmp_path, recording)
    assert report.by("symbol") == {"[ambiguous] first | second": 2} and cause in report.warnings


@pytest.mark.parametrize("change, names, warning", [
    (lambda data: data + data[40:70], {"first": 1, "second": 1}, ""),
    (lambda data: data + bytes(16), {"first": 1, "second": 1}, "is damaged"),
    (lambda data: data[1:], {UNNAMED: 2}, "no jitdump header"),
    (lambda data: data[:20], {UNNAMED: 2}, "no jitdump header")])
def test_truncated_and_damaged_dumps(tmp_path, change, names, warning):
    recording = started()
    (tmp_path / "jit-5.dump").write_bytes(change(reused(recording)))
    report = report_on(tmp_path, recording)
    assert report.by("symbol") == names
    assert warning in report.warnings and bool(warning) == bool(report.warnings)


def test_an_announced_dump_is_found_under_the_root_and_archived(tmp_path):
    recording = started()
    recording.mmap(5, 0x5000, 0x1000, "/cache/jit-1.dump")
    (tmp_path / "root/cache").mkdir(parents=True)
    (tmp_path / "root/cache/jit-1.dump").write_bytes(reused(recording))
    (tmp_path / "root/tmp").mkdir()
    (tmp_path / "root/tmp/perf-5.map").write_text("10000 10 second\n10100 8 a\n10100 8 b\n")
    recording.sample(5, CODE + 0x100)
    (tmp_path / "perf.data").write_bytes(recording.data)
    options = ["--input", tmp_path / "perf.data", "-R", tmp_path / "root"]
    expected = {"first": 1, "second": 1, "[ambiguous] a | b": 1}
    assert Report(*options).by("symbol") == expected
    run_tool("oparchive", "-o", tmp_path / "out", *options)
    assert Report(f"--session-dir={tmp_path}/out").by("symbol") == expected


def test_a_child_has_what_its_parent_had_at_the_fork(tmp_path):
    recording, dump = started(), Dump(5)
    dump.load(recording.tick(None), CODE, 16, "inherited")
    recording.fork(6, 5)
    recording.fork(7, 6)
    dump.load(recording.tick(None), CODE, 16, "of_parent")
    for pid in (5, 6, 7):
        recording.sample(pid, CODE)
    dump.load(recording.tick(None), CODE, 16, "of_child", pid=6)
    for pid in (5, 6, 7):
        recording.sample(pid, CODE)
    (tmp_path / "jit-5.dump").write_bytes(dump.data)
    assert [report_on(tmp_path, recording, f"tgid:{pid}").by("symbol") for pid in (5, 6, 7)] == [
        {"of_parent": 2}, {"inherited": 1, "of_child": 1}, {"inherited": 2}]


def test_maps_of_parent_and_child(tmp_path):
    (tmp_path / "perf-5.map").write_text("10000 10 inherited\n10010 10 parents\n20000 10 later\n")
    (tmp_path / "perf-6.map").write_text("10010 10 childs\n10020 10 added\n")
    recording = started()
    recording.fork(6, 5)
    recording.sample(6, CODE + 0x20)
    recording.sample(5, CODE + 0x20)
    recording.mmap(6, CODE, 0x1000, "//anon")   # as after mprotect()
    recording.sample(6, CODE)
    recording.mmap(6, 0x20000, 0x1000, "//anon")
    recording.sample(6, 0x20000)
    report = report_on(tmp_path, recording)
    assert (report.by("symbol"), report.warnings) == ({"added": 1, "inherited": 1, UNNAMED: 2}, "")

    recording.sample(5, CODE + 0x10)
    recording.sample(6, CODE + 0x10)
    report = report_on(tmp_path, recording, "tgid:6")
    assert report.by("symbol") == {"added": 1, "inherited": 1, "childs": 1, UNNAMED: 1}
    assert "names from perf-6.map may be wrong: process 5" in report.warnings


def test_an_exec_ends_the_inheritance_and_a_shared_map_is_flagged(tmp_path):
    (tmp_path / "perf-5.map").write_text("10000 10 work\n")
    recording = started()
    recording.sample(5, CODE)
    recording.fork(6, 5)
    for pid in (6, 5):
        recording.comm(pid, "other", is_exec=True)
        recording.mmap(pid, CODE, 0x1000, "//anon")
        recording.sample(pid, CODE)
    report = report_on(tmp_path, recording)
    assert report.by("symbol") == {"work": 2, UNNAMED: 1} and "had that pid" in report.warnings
