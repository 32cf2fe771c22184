# SPDX-License-Identifier: GPL-2.0
"""opannotate puts samples where objdump and addr2line say that they are."""
import collections
import os
import re
import shutil

import pytest

from selftests.host.helpers.annotating import instructions, margins, run_tool, sample_everything
from selftests.host.helpers.programs import ARM, BIAS, HERE, Program
from selftests.vm.host import call

# Each function has data in its middle, which would also decode as instructions.
ASSEMBLY = {
    "arm": (ARM, [], """.syntax unified; .arch armv7-a; .arm; .type main, %function
        main: add r0, r0, #1; blx inner; b 1f; .word 0xe1a00000
        .thumb; 1: cmp r0, #0; ite eq; moveq r0, #1; addne.w r0, r1, r2, lsl #2; bx lr
        .size main, . - main; .thumb_func; inner: bx lr; .size inner, 2"""),
    "aarch64": ("aarch64-linux-gnu-", [], """.type main, %function
        main: add x0, x0, #1; bl inner; cbz x0, 1f; .word 0xd503201f; 1: ret
        .size main, . - main; inner: ret; .size inner, 4"""),
    "i386": ("", ["--32", "-melf_i386"], """.type main, @function
        main: inc %eax; call inner; pusha; ret; .size main, . - main; inner: ret"""),
}


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return Program(tmp_path_factory.mktemp("program") / "app")


def opannotate(recording, *arguments):
    return run_tool("opannotate", "--input=-", *arguments, data=recording.data)


class Assembled(Program):
    def __init__(self, path, tools, flags, text):
        self.path, self.tools = path, tools
        call(tools + "as", *flags[:1], "-o", f"{path}.o", stdin=text + "\n.globl main\n")
        call(tools + "ld", *flags[1:], "--build-id", "-e", "main", "-o", path, f"{path}.o")


def check_assembly(program, *functions):
    recording, weights = sample_everything(program, *functions)
    listing = opannotate(recording, "-a").stdout
    ours = {int(address, 16): (int(count or 0), text) for count, address, text in
            re.findall(r"^ *(\d*) +[\d.]* :\s*([0-9a-f]+):\t(.*)", listing, re.M)}
    theirs = instructions(program, *functions)
    assert {address: count for address, (count, _) in ours.items()} == weights
    for address, (_, text) in ours.items():
        # Compare mnemonics without size suffixes: objdump writes those, and operands, differently.
        mine, other = (re.split(r"\.[nw]\s|\s", each)[0]
                       for each in (text, theirs[address].replace("neg", "rsb")))
        assert mine.rstrip("lqbw") == other.rstrip("lqbw"), (text, theirs[address])
        if text.endswith(">") or re.match(r"(call|j|bl?x?\s|cbz).*>$", theirs[address]):
            assert text.partition(" <")[2] == theirs[address].partition(" <")[2]
    return listing


@pytest.mark.parametrize("tools, flags", [("", []), (ARM, ["-mthumb"]), (ARM, ["-marm"])])
def test_compiled_code_agrees_with_binutils(tmp_path, tools, flags):
    program = Program(tmp_path / "app", *flags, tools=tools)
    check_assembly(program, "heavy", "main")

    recording, weights = sample_everything(program, "heavy", "main")
    weights = {address: weight for address, weight in weights.items() if weight}
    places = call(tools + "addr2line", "-e", program.path, *map(hex, weights)).splitlines()
    expected = collections.Counter()
    for place, weight in zip(places, weights.values(), strict=True):
        expected[int(re.search(r":(\d+)", place)[1])] += weight
    lines = margins(opannotate(recording, "-s").stdout)
    assert {number: count for number, (count, _) in enumerate(lines, 1) if count} == expected
    assert [text.partition(" /* ")[0] if "total:" in text else text
            for _, text in lines] == (HERE / "known.c").read_text().splitlines()


@pytest.mark.parametrize("machine", ASSEMBLY)
def test_mapping_symbols_tell_code_from_data(tmp_path, machine):
    listing = check_assembly(Assembled(tmp_path / "app", *ASSEMBLY[machine]), "main")
    assert (".word" in listing) == (machine != "i386")


def test_stripped_code_takes_its_marks_from_the_debug_file(tmp_path):
    program = Assembled(tmp_path / "app", *ASSEMBLY["arm"])
    recording, _ = sample_everything(program, "main")
    whole = opannotate(recording, "-a").stdout
    call(ARM + "objcopy", "--only-keep-debug", program.path, tmp_path / "dbg")
    call(ARM + "objcopy", "-S", f"--add-gnu-debuglink={tmp_path}/dbg", program.path)
    assert opannotate(recording, "-a").stdout == whole


def test_layout_with_two_events(program):
    recording = program.recording("heavy", "heavy", "heavy", "main")
    recording.event(2, "INSTRUCTIONS", 500)
    recording.sample(5, BIAS + program.address["main"], event=2)
    listing = opannotate(recording, "--source").stdout
    assert " * Counted INSTRUCTIONS events" in listing
    assert f'file : "{HERE}/known.c"\n *\n *      4 100.000      1 100.000\n' in listing
    assert ("\n     1 25.0000      1 100.000 :{ /* main total:      1 25.0000      1 100.000 */\n"
            + " " * 30 + ":\tfor (") in listing


def test_unit_masks_of_one_event_get_a_column_each(program):
    recording = program.recording("heavy", "heavy")
    recording.event(2, "CPU_CYCLES", 1000)
    recording.note("event=2 0x3c 1")
    recording.sample(5, BIAS + program.address["heavy"], event=2)
    assert "heavy total:      2 100.000      1 100.000" in opannotate(recording, "--source").stdout


def test_filters_and_legacy_options(program):
    recording = program.recording("heavy", "heavy", "heavy", "main")

    def functions(*options):
        return re.findall(r"(\w+) total: +\d+ +(\d+)", opannotate(recording, *options).stdout)

    assert functions("-a") == [("heavy", "75"), ("main", "25")]
    assert functions("-a", "-t", "50") == functions("-s", "-e", "main") == [("heavy", "75")]
    assert functions("-as", "-i", "main") == [("main", "25")]
    assert "known.c:19 */" in opannotate(recording, "-as").stdout
    assert "known.c:19" not in opannotate(recording, "-as", "--exclude-file=*.c").stdout
    result = opannotate(recording, "-a", "-m", "all", "--objdump-params=-M intel --wide")
    assert "%rax" not in result.stdout and "rax" in result.stdout
    assert "--merge has no effect" in result.stderr and "--wide has no effect" in result.stderr
    assert "\tc3 " in opannotate(recording, "-a", "--objdump-params=--show-raw-insn").stdout
    for options, status in ([], 2), (["-s", "--include-file=*.h"], 1), (["-a", "-i", "none"], 1):
        result = run_tool("opannotate", "--input=-", *options, data=recording.data, status=status)
        assert result.stderr and not result.stdout


def test_source_that_moved_or_changed(tmp_path):
    program = Program(tmp_path / "app", f"-fdebug-prefix-map={HERE}=/gone/build/src")
    recording = program.recording("heavy")
    lost = opannotate(recording, "-s")
    assert "--search-dirs" in lost.stderr and "     1 100.000 :/* line " in lost.stdout

    copy = tmp_path / "new é/src/known.c"
    copy.parent.mkdir(parents=True)
    copy.write_bytes((HERE / "known.c").read_bytes().replace(b"\n", b"\x1b\r\n"))
    os.utime(copy, (0, program.path.stat().st_mtime + 10))
    for base in ["-b", "/other,/gone/build/"], []:
        found = opannotate(recording, "-s", "-d", tmp_path / "new é", *base)
        assert ":#include <unistd.h>\\x1b\n" in found.stdout and "is newer" in found.stderr


def test_output_stays_in_its_folder(tmp_path):
    program = Program(tmp_path / "app", f"-fdebug-prefix-map={HERE}=/../../src")
    recording, out = program.recording("heavy"), tmp_path / "a/out"
    (tmp_path / "victim").write_text("kept")
    (out / "src").mkdir(parents=True)
    (out / "src/known.c").symlink_to(tmp_path / "victim")
    opannotate(recording, "-s", "-d", HERE, "-o", out)
    assert "heavy total:" in (out / "src/known.c").read_text()
    assert (tmp_path / "victim").read_text() == "kept" and not (tmp_path / "src").exists()

    def refusal(*options):
        return run_tool("opannotate", "--input=-", "-s", "-o", out, *options,
                        data=recording.data, status=1).stderr

    assert "is the source itself" in refusal("-d", out)
    shutil.rmtree(out / "src")
    (out / "src").symlink_to(tmp_path)
    assert "is a link" in refusal("-d", HERE) and not (tmp_path / "known.c").exists()
