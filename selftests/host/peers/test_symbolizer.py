# SPDX-License-Identifier: GPL-2.0
"""Names, files, lines and inlined frames agree with llvm-symbolizer's, in four languages."""
import json
import os
import random
import re
import subprocess
from pathlib import Path

import pytest

from selftests.host.helpers import inlining
from selftests.host.helpers.binaries import (Binary, assert_archive_agrees, frames,
                                             strip_section_headers)
from selftests.support.paths import ROOT
from selftests.vm.host import call

SOURCES = Path(__file__).parent / "languages"
ADDRESSES = 10000
# The C program is our unwinder, as a library.
UNWINDER = ["-O2", "-g", "-shared", "-fPIC", "-D_GNU_SOURCE", f"-I{ROOT}",
            *sorted(ROOT.glob("tools/common/unwind/**/*.c"))]
BUILDS = {
    "C": ["/usr/bin/gcc", *UNWINDER],
    "C++": ["/usr/bin/g++", "-std=c++17", "-O2", "-g", SOURCES / "words.cpp"],
    "Rust": ["/usr/bin/rustc", "-O", "-g", SOURCES / "words.rs"],
    "Go": ["/usr/bin/go", "build", SOURCES / "words.go"],
}


def build(language, folder):
    *command, last = BUILDS[language]
    call(*command, "-o", folder / "app", last, GOCACHE=str(folder / "cache"), CGO_ENABLED="0")
    return Binary(folder / "app")


def symbolize(binary, addresses):
    printed = subprocess.check_output(
        ["llvm-symbolizer", "--no-demangle", "--output-style=JSON", f"--obj={binary.path}"],
        input="".join(f"{address:#x}\n" for address in addresses), text=True)
    return [[(frame["FunctionName"], frame["FileName"], frame["Line"], frame["Column"])
             for frame in json.loads(line)["Symbol"]] for line in printed.splitlines()]


def normal(stack):
    return [(name, file and os.path.normpath(file), *place) for name, file, *place in stack]


def explain(binary, address, ours, theirs):
    """Returns their stack, with each known difference resolved in our favour."""
    name, file, line, column = theirs[-1]
    # Without DWARF, LLVM gives the name of the symbol table's FILE entry. That is no path,
    # and for Rust not even a source file, so we give none.
    if not line and "/" not in file:
        file = ""
    # Several symbols can name the same code, such as a constructor's two variants. We
    # choose as perf does.
    holders = {symbol for symbol, extent in binary.symbols if address in extent} \
        if name != ours[-1][0] else set()
    if {name, ours[-1][0]} <= holders:
        name = ours[-1][0]
    return [*theirs[:-1], (name, file, line, column)]


@pytest.mark.parametrize("language", BUILDS)
def test_seeded_addresses(tmp_path, language):
    binary = build(language, tmp_path)
    addresses = random.Random(16).sample(binary.text, ADDRESSES)
    differences, with_inlines = {}, 0
    for address, (symbol, ours), theirs in zip(addresses, frames(binary.recording(addresses)),
                                               symbolize(binary, addresses), strict=True):
        # Like our reports, LLVM takes the outermost function's name from the symbol table.
        *inlined, (_, *place) = ours or [("", "", 0, 0)]
        ours = normal([*inlined, (symbol, *place)])
        theirs = explain(binary, address, ours, normal(theirs))
        with_inlines += bool(inlined)
        if ours != theirs:
            differences[hex(address)] = ours, theirs
    assert not differences
    assert with_inlines > ADDRESSES / 10


@pytest.mark.parametrize("sections", [True, False])
def test_stripped_go_keeps_its_names(files, sections):
    program = build("Go", files)
    names = [name for name, extent in program.symbols if extent and extent.start in program.text]
    recording = program.recording(program.functions[name][-1] for name in names)
    call("strip", program.path)
    if not sections:
        strip_section_headers(program.path)
    # The symbol table adds a suffix to functions in assembly, and spells out type arguments.
    found = [symbol for symbol, _ in frames(recording)]
    assert found == [re.sub(r"\[.*\]", "[...]", name.removesuffix(".abi0")) for name in names]
    assert len(found) > 500
    assert_archive_agrees(recording.data, files)


@pytest.mark.parametrize("package", [False, True])
@pytest.mark.parametrize("version", [4, 5])
def test_clangs_split_dwarf(files, version, package):
    expected = inlining.plain_frames(files, compiler="clang")
    recording = inlining.everywhere(inlining.build(files, "-gsplit-dwarf", f"-gdwarf-{version}",
                                                   compiler="clang"))
    if package:
        call("llvm-dwp", "-o", "app.dwp", "one.dwo", "two.dwo", cwd=files)
        for unit in files.glob("*.dwo"):
            unit.unlink()
    assert frames(recording) == expected
    assert_archive_agrees(recording.data, files)
