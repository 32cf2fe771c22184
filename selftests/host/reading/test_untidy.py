# SPDX-License-Identifier: GPL-2.0
"""Tests text files as editors, shells and people leave them, and paths with blanks and accents."""
import re
import shutil

import pytest

from selftests.host.helpers.annotating import margins, run_tool
from selftests.host.helpers.port_traces import IOPORTS, trace
from selftests.host.helpers.programs import HERE, KALLSYMS, Program, kernel_recording
from selftests.host.helpers.reporting import Report, opreport
from selftests.host.helpers.tracing import items, optrace
from selftests.host.pt import programs
from selftests.host.pt.bundles import Bundle, looping

ODD = "mes données (été)"


def upper_hex(text):
    return re.sub(r"\b(0x[0-9a-f]+|[0-9a-f]{4,})\b", lambda number: number[0].upper(), text)


FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n\n")).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "upper case": lambda text: upper_hex(text).encode(),
    "stray blanks": lambda text: (
        " " + text.replace(" ", " \t ").replace("\n", "\t \n  ")).encode(),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_kallsyms_and_jit_map(tmp_path, form):
    recording = kernel_recording(0, 0, 0x210, 0x9010)
    recording.mmap(5, 0xab000, 0x1000, "//anon")
    for address in (0xab000, 0xab0f4):
        recording.sample(5, address)
    (tmp_path / "perf.data").write_bytes(recording.data)
    (tmp_path / "kallsyms").write_bytes(form(KALLSYMS))
    (tmp_path / "perf-5.map").write_bytes(form("ab000 10 première\n0xab0f0 0xa second\n"))
    report = Report("--input", tmp_path / "perf.data")
    assert report.by("symbol") == dict.fromkeys(["_text", "idle", "probe", "première", "second"], 1)
    assert not report.warnings


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_port_trace_and_ioports(tmp_path, form):
    def summary(convert):
        (tmp_path / "ioports").write_bytes(convert(IOPORTS))
        result = optrace("ports", "--ioports", tmp_path / "ioports", data=convert(
            "# entries-in-buffer/entries-written: 4/9   #P:1\n" + trace()))
        return result.stdout, result.stderr

    assert summary(form) == summary(str.encode)


def test_paths_of_a_recording(tmp_path):
    home = tmp_path / ODD
    (home / "root" / ODD).mkdir(parents=True)
    (home / "samples/current").mkdir(parents=True)
    shutil.copy2(HERE / "known.c", home)
    program = Program(home / "root" / ODD / "l'été 1", f"-fdebug-prefix-map={HERE}=/gone/{ODD}")
    (home / "samples/current/perf.data").write_bytes(
        program.recording("heavy", path=f"/{ODD}/l'été 1").data)
    found = [f"--session-dir={home}", f"--root={home}/root"]
    run_tool("oparchive", *found, f"--search-dirs={home}", "-o", tmp_path / "à part")
    run_tool("opannotate", "-s", f"archive:{tmp_path}/à part", "-o", home / "annoté ici")
    listing = (home / "annoté ici/gone" / ODD / "known.c").read_text()
    assert sum(count for count, _ in margins(listing)) == 1 and "step(i);" in listing

    for where in (found, [f"--input={home}", "-p", home], [f"archive:{tmp_path}/à part"]):
        assert Report(*where, "image:l'été 1").by("image", "symbol") == {"l'été 1 heavy": 1}
    opreport(*found, "-l", "-o", home / "résumé 1.txt")
    optrace("dump", "samples", *found, "--file", home / "liste é.txt")
    for name in ("résumé 1.txt", "liste é.txt"):
        assert "heavy" in (home / name).read_text()


def test_paths_of_a_bundle(tmp_path):
    bundle = Bundle(tmp_path / ODD, programs.loop()[0]).add_thread(7, looping(1).finish())
    bundle.module["systemPath"] = f"/{ODD}/é 1"
    optrace("save", "--input", bundle.write().folder, tmp_path / "copié là")
    assert items(tmp_path / "copié là", 7) == items(bundle.folder, 7) == looping(1).expected
