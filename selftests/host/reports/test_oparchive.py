# SPDX-License-Identifier: GPL-2.0
"""An archive gives the same reports without the original files, and stays inside its folder."""
import os
import shutil

import pytest

from selftests.host.helpers.annotating import margins, run_tool
from selftests.host.helpers.programs import ARM, BIAS, HERE, KALLSYMS, TEXT, Program
from selftests.host.helpers.reporting import Report
from selftests.host.helpers.synthetic import CHAIN, KERNEL, KERNEL_PID, Recording
from selftests.vm.host import call


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return Program(tmp_path_factory.mktemp("program") / "app", tools=ARM)


def make_session(folder, recording, name="current"):
    (folder / "samples" / name).mkdir(parents=True)
    (folder / "samples" / name / "perf.data").write_bytes(recording.data)
    return folder / "samples" / name


def archive(session, out, *options, status=0):
    return run_tool("oparchive", f"--session-dir={session}", "-o", out, *options, status=status)


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


def test_reports_need_nothing_else(tmp_path):
    home, bundle = tmp_path / "home", tmp_path / "moved é"
    (home / "root/bin").mkdir(parents=True)
    shutil.copy2(HERE / "known.c", home)
    program = Program(home / "app", f"-fdebug-prefix-map={HERE}={home}/obj/..", tools=ARM)
    (home / "obj").mkdir()
    call(ARM + "objcopy", "--only-keep-debug", program.path, home / "app.dbg")
    call(ARM + "objcopy", "-S", f"--add-gnu-debuglink={home}/app.dbg", program.path,
         home / "root/bin/app")
    recording = program.recording("heavy", "heavy", "main", path="/bin/app")
    program.path.unlink()
    recording.mmap(KERNEL_PID, TEXT, 0x1000, "[kernel.kallsyms]_text", TEXT)
    recording.sample(5, TEXT + 0x100, mode=KERNEL)
    recording.mmap(5, 0x7000, 0x1000, "//anon")
    recording.sample(5, 0x7004)
    (make_session(home, recording) / "perf-5.map").write_text("7000 10 jitted code\n")
    (home / "symbols").write_text(KALLSYMS)
    options = ["-R", home / "root", "-p", home, f"--kallsyms={home}/symbols"]

    def reports(*where):
        return [Report(*where).by("symbol"),
                *(margins(run_tool("opannotate", mode, *where).stdout) for mode in ("-s", "-as"))]

    before = reports(f"--session-dir={home}", *options)
    assert before[0] == {"heavy": 2, "main": 1, "schedule": 1, "jitted code": 1}
    listed = run_tool("oparchive", "-l", f"--session-dir={home}", *options).stdout.splitlines()
    assert {path.rpartition("/")[2] for path in listed} == {
        "perf.data", "app", "app.dbg", "symbols", "known.c"}
    archive(home, tmp_path / "bare", *options, "--no-sources")
    archive(home, tmp_path / "out", *options)
    assert files_in(tmp_path / "out") - files_in(tmp_path / "bare") == {f"{home}/known.c"[1:]}
    assert not any(path.stat().st_mode & 0o77 for path in (tmp_path / "out").rglob("*"))
    shutil.rmtree(home)
    (tmp_path / "out").rename(bundle)
    assert reports(f"archive:{bundle}") == reports(f"--session-dir={bundle}") == before
    assert reports(f"archive:{bundle}", "--session-dir=/var/lib/oprofile") == before
    archive(bundle, tmp_path / "again")
    assert files_in(tmp_path / "again") == files_in(bundle)


def test_vmlinux_goes_along(tmp_path, program):
    recording, start = Recording(), program.address["heavy"]
    recording.mmap(KERNEL_PID, BIAS + start, 0x1000, "[kernel.kallsyms]heavy", BIAS + start)
    recording.sample(5, BIAS + program.address["main"], mode=KERNEL)
    make_session(tmp_path, recording)
    archive(tmp_path, tmp_path / "out", f"--vmlinux={program.path}")
    assert "<main>:" in run_tool("opannotate", "-a", f"archive:{tmp_path}/out").stdout


def test_callers_go_along_unless_dependents_are_excluded(tmp_path, program):
    recording = program.recording(fields=CHAIN)
    recording.mmap(5, 0x10000, 0x1000, "/libcaller.so")
    recording.sample(5, BIAS + program.address["heavy"], 1, 0x10010)
    make_session(tmp_path, recording, "first")
    shutil.copy(program.path, tmp_path / "libcaller.so")
    for name, options in ("all", []), ("own", ["-x"]):
        archive(tmp_path, tmp_path / name, "-R", tmp_path, "session:first", *options)
    assert files_in(tmp_path / "all") - files_in(tmp_path / "own") == {"libcaller.so"}
    assert Report(f"archive:{tmp_path}/own", "session:first").by("symbol") == {"heavy": 1}


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file to another user")
def test_a_strangers_binary_cannot_name_our_files(tmp_path, program):
    make_session(tmp_path, program.recording("heavy", path="/app"))
    os.chown(shutil.copy(program.path, tmp_path), 54321, 0)
    assert "different owners" in archive(tmp_path, tmp_path / "out", "-R", tmp_path).stderr
    assert not list((tmp_path / "out").rglob("known.c"))


def test_another_build_is_left_out(tmp_path, program):
    make_session(tmp_path, program.recording("heavy", path="/app"))
    Program(tmp_path / "app", "-O2", tools=ARM)
    assert "build id mismatch" in archive(tmp_path, tmp_path / "out", "-R", tmp_path).stderr
    assert files_in(tmp_path / "out") == {"samples/current/perf.data", "samples/current/archived"}


@pytest.mark.parametrize("path", [
    "/../../app", "../app", "/samples/current/perf.data/app", "/a/./app (deleted)", "///app"])
def test_odd_path_stays_inside(tmp_path, program, path):
    make_session(tmp_path / "session", program.recording("heavy", path=path))
    archive(tmp_path / "session", tmp_path / "a/b/out", "-p", program.path.parent)
    assert all(name.startswith(("session/", "a/b/out/")) for name in files_in(tmp_path))
    assert Report(f"archive:{tmp_path}/a/b/out").by("symbol") == {"heavy": 1}


def test_links_and_full_folders_are_refused(tmp_path, program):
    recording = program.recording("heavy")
    recording.sample(5, TEXT + 0x100, mode=KERNEL)
    session, out, elsewhere = (tmp_path / name for name in ("session", "out", "elsewhere"))
    current = make_session(session, recording)
    elsewhere.mkdir()
    out.symlink_to(elsewhere)
    assert "is a link" in archive(session, f"{out}/", status=1).stderr
    out.unlink()
    out.mkdir()
    (out / "samples").symlink_to(elsewhere)
    assert "not empty" in archive(session, out, status=1).stderr
    assert not files_in(elsewhere)

    (tmp_path / "private").write_text(KALLSYMS)
    (current / "kallsyms").symlink_to(tmp_path / "private")
    assert "kallsyms is a link" in archive(session, tmp_path / "new", status=1).stderr
    assert not (tmp_path / "new").exists()
    assert "regular file" in run_tool("oparchive", "-l", "--input=-", status=1).stderr
    run_tool("oparchive", status=2)
