# SPDX-License-Identifier: GPL-2.0
"""Code that has no file at its recorded path is named from a copy, without false alarms."""
import shutil

import pytest

from selftests.host.helpers.binaries import PID, Binary, assert_archive_agrees
from selftests.host.helpers.programs import BIAS, TEXT, Program
from selftests.host.helpers.reporting import Report, opreport
from selftests.host.helpers.synthetic import CHAIN, KERNEL, Recording
from selftests.vm.host import call

HUGE = 2 << 20


def compiled(path, *flags):
    path.parent.mkdir(parents=True, exist_ok=True)
    return Binary(Program(path, *flags).path)


@pytest.mark.parametrize("option", ["-p", "-R"])
@pytest.mark.parametrize("recorded, copy, build_id", [
    ("/opt/app (deleted)", "opt/app", True), ("/opt/app (deleted)", "opt/app", False),
    ("/memfd:app (deleted)", "opt/app", True), ("/memfd:app (deleted)", "opt/app", False),
    ("/memfd:payload (deleted)", "opt/app", True), ("/memfd: (deleted)", "app", True)])
def test_a_copy_names_a_file_without_a_path(files, option, recorded, copy, build_id):
    data = compiled(files / copy).samples_in("heavy", path=recorded, build_id=build_id)
    assert Report(data=data).by("symbol") == {"(no symbols)": 1}
    report = Report(option, files, data=data)
    assert report.by("symbol") == {"heavy": 1}
    assert ("unverified" in report.warnings) if not build_id else not report.warnings
    assert_archive_agrees(data, files, option, files)


def test_the_successor_of_a_deleted_file_is_not_its_copy(files):
    program = compiled(files / "app")
    recording = program.recording([program.functions["main"].start], build_id=False)
    recording.mmap(6, BIAS + program.start, program.size, f"{program.path} (deleted)",
                   program.offset)
    recording.sample(6, BIAS + program.functions["heavy"].start)
    assert Report(data=recording.data).by("symbol") == {"main": 1, "(no symbols)": 1}
    assert_archive_agrees(recording.data, files)


@pytest.fixture(name="large")
def large_code(files):
    """Its text has two whole huge pages, with a function in each and one on either side."""
    call("gcc", "-shared", "-nostdlib", "-xassembler", "-", "-o", files / "large", stdin="".join(
        f"{name}: ret; .size {name}, 1; .skip {gap}\n"
        for name, gap in [("before", HUGE), ("one", HUGE), ("two", HUGE), ("after", 0)]))
    return Binary(files / "large")


def sample_all(recording, binary):
    for function in binary.functions.values():
        recording.sample(PID, BIAS + function.start)
    return recording.data


@pytest.mark.parametrize("copy", ["//anon", "/anon_hugepage (deleted)",
                                  "/dev/hugepages/libhugetlbfs.tmp.x (deleted)"])
@pytest.mark.parametrize("name, start, size", [
    ("app", HUGE, 2 * HUGE), ("app", 0, 4 * HUGE), ("libbig.so", HUGE, 2 * HUGE)])
def test_text_on_huge_pages(files, large, copy, name, start, size):
    large.path.rename(files / name)
    recording = large.recording(path="/" + name)
    recording.mmap(PID, BIAS + start, size, copy)
    report = Report("-p", files, data=sample_all(recording, large))
    assert report.by("image", "symbol") == {f"{name} {function}": 1 for function in large.functions}
    assert "moved its code" in report.warnings
    assert_archive_agrees(recording.data, files, "-p", files)


def test_text_that_moved_before_the_recording(large):
    recording = Recording()
    recording.mmap(PID, BIAS + large.start, HUGE - large.start, str(large.path), large.offset)
    recording.mmap(PID, BIAS + HUGE, 2 * HUGE, "//anon")
    assert Report(data=sample_all(recording, large)).by("symbol") == {
        "before": 1, "one": 1, "two": 1, "(no symbols)": 1}


@pytest.mark.parametrize("start, size", [(HUGE, 0x10000), (HUGE, 4 * HUGE)])
def test_a_jit_where_a_library_was_unloaded(files, large, start, size):
    recording = large.recording(path=large.path.rename(files / "libgone.so"))
    recording.mmap(PID, BIAS + start, size, "//anon")
    recording.sample(PID, BIAS + large.functions["one"].start)
    assert Report(data=recording.data).by("symbol") == {"(no symbols)": 1}


def test_a_refused_file_is_mentioned_only_if_it_would_have_helped(files):
    program = compiled(files / "board/app", "-rdynamic")
    call("strip", program.path)
    compiled(files / "other/app", "-O2")
    shutil.copytree(files / "other", files / "bare")
    call("strip", files / "bare/app")

    def warnings(function, *options, path="/app"):
        return Report(*options, data=program.samples_in(function, path=path)).warnings

    board = ["-R", files / "board"]
    assert "another copy is not used" in warnings("heavy", *board, "-p", files / "other")
    assert not warnings("main", *board, "-p", files / "other")
    assert not warnings("heavy", *board, "-p", files / "bare")
    # The recorded path holds another build on this machine.
    here = files / "other/app"
    assert not warnings("heavy", "-p", files / "board", path=here)
    assert "not found" in warnings("heavy", "-R", files / "bare", path=here)
    assert "build id mismatch" in warnings("heavy", path=here)


def test_a_missing_file_is_mentioned_only_if_the_report_shows_it():
    recording = Recording(CHAIN)
    recording.mmap(5, 0x1000, 0x1000, "/wanted")
    recording.mmap(5, 0x2000, 0x1000, "/caller.so")
    recording.mmap(6, 0x1000, 0x1000, "/other")
    recording.sample(5, 0x1010, 1, 0x2010)
    recording.sample(6, 0x1010, 0)
    recording.sample(6, TEXT, 0, mode=KERNEL)

    def mentioned(*options):
        warnings = opreport(*options, data=recording.data).stderr
        return {name for name in ("wanted", "caller", "other", "kernel") if name in warnings}

    assert mentioned("-l") == {"wanted", "other", "kernel"}
    assert mentioned("-l", "image:wanted") == {"wanted"}
    assert mentioned("--format=folded", "image:wanted") == {"wanted", "caller"}
