# SPDX-License-Identifier: GPL-2.0
"""Stripped code: each function keeps its own extent, and gets a row even without a name."""
import random
import re
import shutil

import pytest

from selftests.host.helpers.annotating import margins, run_tool
from selftests.host.helpers.binaries import Binary, assert_archive_agrees, strip_section_headers
from selftests.host.helpers.programs import ARM, Program
from selftests.host.helpers.reporting import Report, opreport
from selftests.vm.host import call

# Each function has a frame of another size, or ARM's linker would merge their entries.
LIBRARY = """
int getppid(void);
#define WORK(name, size) __attribute__((noipa)) int name(int n) \\
    { volatile int a[size]; for (a[0] = 0; a[0] < n; a[0]++) a[1] += getppid(); return a[1]; }
asm(".text; .globl bare; .type bare, %function; .align 2\\n" BARE);
static WORK(first, 8)
static WORK(second, 32)
WORK(exported, 64)
int entry(int n) { return first(n) + second(n); }
"""
# A function without a size or an unwind table. Its second return is reached by a branch.
BARE = {"": "bare: test %edi, %edi; jne 1f; ret; 1: inc %eax; ret; bare_end:",
        ARM: "bare: cmp r0, #0; bne 1f; bx lr; 1: push {r4, lr}; pop {r4, pc}; bare_end:"}
MACHINES = [("", "-m64"), (ARM, "-marm"), (ARM, "-mthumb")]


def stripped_library(folder, tools, *flags):
    call(tools + "gcc", "-O1", "-shared", "-fPIC", "-fno-toplevel-reorder", "-funwind-tables",
         f'-DBARE="{BARE[tools]}"', *flags, "-xc", "-", "-o", folder / "lib.so", stdin=LIBRARY)
    library = Binary(folder / "lib.so")
    shutil.copy(library.path, folder.parent / "whole.so")
    call(tools + "strip", library.path)
    return library


@pytest.mark.parametrize("sections", [True, False])
@pytest.mark.parametrize("tools, flag", MACHINES)
def test_a_row_for_each_function(files, tools, flag, sections):
    library = stripped_library(files, tools, flag)
    if not sections:
        strip_section_headers(library.path)
    first, second, exported = (library.functions[name] for name in ("first", "second", "exported"))
    data = library.recording([*first[::4], *second[::4], *exported[::4]]).data
    assert Report(data=data).by("symbol") == {
        f"lib.so@{first.start:#x}": len(first[::4]), f"lib.so@{second.start:#x}": len(second[::4]),
        "exported": len(exported[::4])}
    assert list(Report("-e", "(no symbols)", data=data).by("symbol")) == ["exported"]
    assert_archive_agrees(data, files)


@pytest.mark.parametrize("tools, flag", MACHINES)
def test_nameless_code_is_annotated_like_named_code(files, tools, flag):
    library = stripped_library(files, tools, flag)
    first, data = library.functions["first"], library.samples_in("first", "first")

    def instructions(*options):
        return [(count, text.partition(" <")[0]) for count, text in
                margins(run_tool("opannotate", "-a", "--input=-", *options, data=data).stdout)
                if re.match(r" *\w+:\t", text)]

    nameless = instructions("-i", f"lib.so@{first.start:#x}")
    shutil.copy(files.parent / "whole.so", library.path)
    named = instructions()
    assert nameless[:len(named)] == named and named[0][0] == 2 and len(named) > 10


@pytest.mark.parametrize("tables", [[], ["-fno-asynchronous-unwind-tables", "-fno-unwind-tables"]])
@pytest.mark.parametrize("tools, flag", MACHINES)
def test_a_symbol_without_a_size_has_only_its_own_code(files, tools, flag, tables):
    library = stripped_library(files, tools, flag, *tables)
    own = range(library.functions["bare"].start, library.functions["bare_end"].start)
    data = library.recording([*own, *library.functions["first"]]).data
    assert Report(data=data).by("symbol")["bare"] == len(own)


def test_a_label_ends_with_its_unwind_entry(files):
    call("gcc", "-shared", "-nostdlib", "-xassembler", "-", "-o", files / "lib.so", stdin=(
        "looping: .cfi_startproc; jmp 1f; nop; 1: ret; .cfi_endproc; nop; nop; ret; next: ret\n"))
    library = Binary(files / "lib.so")
    assert Report(data=library.recording(library.text).data).by("symbol") == {
        "looping": 4, "(no symbols)": 3, "next": 1}


@pytest.mark.parametrize("tools, flag", [("", "-Wl,--hash-style=gnu"), ("", "-fuse-ld=lld"),
                                         ("", "-Wl,--hash-style=sysv"), (ARM, "-mthumb")])
def test_exports_and_stubs_without_section_headers(files, tools, flag):
    program = Program(files / "app", "-rdynamic", "-Wl,--build-id", flag, tools=tools)
    data = program.recording("main", "getppid@plt").data
    strip_section_headers(program.path)
    assert Report(data=data).by("symbol") == {"main": 1, "getppid@plt": 1}


def test_without_build_id_or_sections_a_copy_is_known_by_its_code(files):
    library = stripped_library(files, "", "-Wl,--build-id=none")
    strip_section_headers(library.path)
    (files / "build").mkdir()
    (files.parent / "whole.so").rename(files / "build/lib.so")
    data = library.samples_in("first", path="/lib.so")
    assert Report("-R", files, "-p", files / "build", data=data).by("symbol") == {"first": 1}


def test_debians_stripped_program_has_readelfs_functions():
    program = Binary("/bin/ls")
    entries = [range(int(start, 16), int(end, 16)) for start, end in
               re.findall(r"pc=(\w+)\.\.(\w+)", call("readelf", "-wfN", program.path))]
    named = {extent.start for _, extent in program.symbols}
    entries = [entry for entry in entries
               if entry.start in program.text and entry.start not in named]
    data = program.recording(random.Random(1).choice(entry) for entry in entries).data
    assert len(entries) > 100
    assert len(Report(data=data).by("symbol")) == len(entries)


def test_a_comparison_pairs_no_functions_by_address(files):
    (files / "perf.data").write_bytes(stripped_library(files, "").samples_in("first", "second"))
    side = ["{", f"archive:{files}", "}"]
    (files / "samples/current").mkdir(parents=True)
    (files / "perf.data").rename(files / "samples/current/perf.data")
    printed = opreport("-l", *side, *side).stdout
    assert "(no symbols)" in printed and "@0x" not in printed
