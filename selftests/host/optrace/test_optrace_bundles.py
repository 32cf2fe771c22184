# SPDX-License-Identifier: GPL-2.0
"""Tests optrace on Intel PT bundles that are unusual, malformed or hostile."""
import codecs
import functools
import gzip
import operator
import os

import pytest

from selftests.host.helpers.tracing import info, items, optrace
from selftests.host.pt import programs
from selftests.host.pt.bundles import CLOCK, Bundle, looping, switch, tsc_at

MODULE = "processes[0].modules[0]"
ABSENT = object()


@pytest.fixture(name="bundle")
def make_bundle(tmp_path):
    bundle = Bundle(tmp_path / "in", programs.loop()[0])
    bundle.process["threads"].append({"tid": 7})
    return bundle.add_cpu(0, looping(1, tsc_at(20)).finish(),
                          [switch("in", 7, 10), switch("out", 7, 100)])


def change(bundle, path, value):
    *parents, last = (int(word) if word.isdigit() else word
                      for word in path.replace("]", "").replace("[", ".").split("."))
    parent = functools.reduce(operator.getitem, parents, bundle.description)
    parent[last] = value
    if value is ABSENT:
        del parent[last]
    bundle.write()


def refusal(bundle):
    result = optrace("dump", "info", "--input", bundle.path, status=1)
    assert not result.stdout
    return result.stderr


def decodes(path):
    return items(path, 7)[1:] == looping(1).expected


@pytest.mark.parametrize("model, warns", [(0x8f, False), (0xff, True)])
def test_a_cpu_newer_than_libipt_is_decoded_with_a_warning(bundle, model, warns):
    change(bundle, "cpuInfo",
           {"vendor": "GenuineIntel", "family": 6, "model": model, "stepping": 1})
    assert decodes(bundle.path)
    warnings = optrace("dump", "info", "--input", bundle.path).stderr
    assert (f"model {model}, so the trace is decoded without" in warnings) == warns


@pytest.mark.parametrize("path, value, words", [
    ("type", "etm", 'expected "intel-pt"'),
    ("cpuInfo.family", ABSENT, "missing value"),
    ("cpuInfo.family", "6", "expected an integer"),
    ("cpuInfo.model", 12123123, "expected an integer from 0 to 255"),
    ("cpuInfo.vendor", "AuthenticAMD", "expected"),
    ("cpuInfo", {"vendor": "GenuineIntel", "family": 99, "model": 1, "stepping": 1}, "unknown cpu"),
    ("processes", {}, "expected an array"),
    ("processes[0]", 123, "expected an object"),
    ("processes[0].pid", -1, "expected an integer from"),
    ("processes[0].threads[0].tid", 1.5, "expected an integer"),
    ("processes[0].threads[0].iptTrace", "0.pt", "a bundle has"),
    (f"{MODULE}.loadAddress", 2**64, "expected an integer from"),
    (f"{MODULE}.loadAddress", "-1", "expected a 64-bit"),
    (f"{MODULE}.uuid", "ABC", "expected pairs"),
    (f"{MODULE}.file", "copy\0", "the string holds a NUL"),
    (f"{MODULE}.file", "gone", "cannot read {}/gone: No such file"),
    (f"{MODULE}.file", "0.pt", "cannot read {}/0.pt: not an ELF file"),
    ("cpus[0].iptTrace", "gone", "cannot read {}/gone: No such file"),
    ("cpus[0].contextSwitchTrace", "pipe", "cannot read {}/pipe: not a regular file"),
    ("tscPerfZeroConversion", ABSENT, "missing value"),
    ("tscPerfZeroConversion.timeMult", 0, "must not be 0"),
    ("tscPerfZeroConversion.timeShift", 64, "expected an integer from 0 to 63"),
])
def test_errors_name_the_json_path(bundle, path, value, words):
    os.mkfifo(bundle.folder / "pipe")
    change(bundle, path, value)
    assert f"{bundle.path}: traceBundle.{path}: {words.format(bundle.folder)}" in refusal(bundle)


@pytest.mark.parametrize("text", [b"", b"{\n\n,", b"[" * 5000, b"{} {}", b"{}\0x"])
def test_what_is_not_json(bundle, text):
    bundle.path.write_bytes(text)
    assert "not JSON" in refusal(bundle)


@pytest.mark.parametrize("mark, encoding", [
    (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"), (b"", "utf-16-le")])
def test_as_windows_editors_save_it(bundle, mark, encoding):
    (bundle.folder / "copy").rename(bundle.folder / "cöpy")
    text = bundle.path.read_text().replace("\n", "\r\n").replace("copy", "cöpy") + "\r\n"
    (bundle.folder / "trace.json.txt").write_bytes(mark + text.encode(encoding))
    assert decodes(bundle.folder / "trace.json.txt")


@pytest.mark.parametrize("path, value", [
    ("tscPerfZeroConversion.timeZero", str(CLOCK["timeZero"])),
    ("tscPerfZeroConversion.timeZero", hex(CLOCK["timeZero"])),
    (f"{MODULE}.loadAddress", "0x400000"),
    (f"{MODULE}.uuid", ABSENT),
    ("cpuInfo.vendor", "unknown"),
    ("kernel", None),
])
def test_other_ways_to_say_it(bundle, path, value):
    change(bundle, path, value)
    assert decodes(bundle.path)


def test_a_module_without_a_copy(bundle):
    change(bundle, f"{MODULE}.file", ABSENT)
    assert f"{MODULE}.systemPath: cannot find /nowhere/loop" in refusal(bundle)
    optrace("save", "--input", bundle.path, "--image-path", bundle.program.path.parent,
            bundle.folder / "saved")
    assert decodes(bundle.folder / "saved")


def test_a_compressed_copy(bundle):
    (bundle.folder / "copy").write_bytes(gzip.compress(bundle.program.path.read_bytes()))
    assert decodes(bundle.path)


def test_another_build_is_not_used(bundle):
    change(bundle, f"{MODULE}.uuid", "11" * 20)
    assert "build id mismatch" in optrace("dump", "info", "--input", bundle.path).stderr
    assert items(bundle.path, 7)[1].startswith("no memory mapped")


@pytest.mark.parametrize("tail, words", [
    (switch("in", 7, 100), "offset 64 is not later"),
    (bytes(8), "offset 64 has an impossible size"),
])
def test_damaged_switches(bundle, tail, words):
    with open(bundle.folder / "0.switches", "ab") as switches:
        switches.write(tail)
    assert f"0.switches: the record at {words}" in refusal(bundle)


def test_switches_that_are_cut_short(bundle):
    with open(bundle.folder / "0.switches", "ab") as switches:
        switches.write(switch("in", 7, 200)[:20])
    assert "ends within a record" in optrace("dump", "info", "--input", bundle.path).stderr
    assert decodes(bundle.path)


def test_an_unknown_thread_is_not_traced(bundle):
    assert info(bundle.path, 8, status=1) == {"tid": 8, "error": "thread not traced"}
    assert "not traced" in optrace("dump", "instructions", "--input", bundle.path, 8,
                                   status=1).stderr


@pytest.mark.parametrize("name", ["../../escaped", "/..", "..", "/a/", "", "[vdso]", "x" * 300])
def test_save_stays_in_its_folder(bundle, tmp_path, name):
    change(bundle, f"{MODULE}.systemPath", name)
    before, saved = set(tmp_path.rglob("*")), tmp_path / "saved"
    optrace("save", "--input", bundle.path, saved)
    assert all(path.is_relative_to(saved) for path in set(tmp_path.rglob("*")) - before)
    assert decodes(saved)


def test_save_overwrites_nothing(bundle):
    before = bundle.path.read_bytes()
    assert "not empty" in optrace("save", "--input", bundle.path, bundle.folder, status=1).stderr
    assert bundle.path.read_bytes() == before


def test_save_follows_no_link_and_keeps_the_copy_private(bundle, tmp_path):
    elsewhere, saved = tmp_path / "elsewhere", tmp_path / "saved"
    elsewhere.mkdir()
    saved.symlink_to(elsewhere)
    assert "is a link" in optrace("save", "--input", bundle.path, f"{saved}/", status=1).stderr
    saved.unlink()
    saved.mkdir()
    (saved / "modules").symlink_to(elsewhere)
    assert "not empty" in optrace("save", "--input", bundle.path, saved, status=1).stderr
    assert not list(elsewhere.iterdir())
    optrace("save", "--input", bundle.path, tmp_path / "new")
    assert not any(path.stat().st_mode & 0o77 for path in tmp_path.glob("new/**/*"))


def test_half_a_character_is_not_text(bundle):
    bundle.path.write_bytes(b"\xff\xfe{")
    assert "not text; save it as UTF-8" in refusal(bundle)
