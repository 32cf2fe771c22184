# SPDX-License-Identifier: GPL-2.0
"""The unwinder: every instruction of a function, real tables beside libdw, and damaged tables."""
import os
import random
import re
import struct
from pathlib import Path

import pytest

from selftests.host.helpers.reporting import OPREPORT, measures_memory, opreport
from selftests.host.helpers.synthetic import Samples
from selftests.support.build import library_client
from selftests.vm.host import call

ARM = "arm-linux-gnueabihf-"
ARM64 = "aarch64-linux-gnu-"
MISC_THUMB = 0x100
STACK = 0x7f000000

# Each @N says how many bytes are on the stack before that instruction runs.
PROGRAM = """
    .syntax unified
    .arch armv7-a
    .fpu vfpv3
    .{state}
    .macro function name
    .type \\name, %function
    .global \\name
\\name: .fnstart
    .endm
    function _start
    .cantunwind
    bl work
resume:
    b _start
    .fnend
    .size _start, . - _start
    .space 128
    function work
    cmp r0, #0              @0
    beq 1f                  @0
    push {{r4, lr}}         @0
    .save {{r4, lr}}
    vpush {{d8}}            @8
    .vsave {{d8}}
    sub sp, sp, #1024       @16
    .pad #1024
    bl helper               @1040
    add sp, sp, #1024       @1040
    vpop {{d8}}             @16
    pop {{r4, lr}}          @8
    b helper                @0
1:  bx lr                   @0
    .fnend
    .size work, . - work
    function helper
    bx lr
    .fnend
"""

# The table is right only at the call, as Clang's are. Each //N gives the bytes on the stack.
PROGRAM_64 = """
    .global _start
    .type _start, %function
    .type work, %function
_start: bl work
resume: b _start
    .size _start, . - _start
    .space 128
work: .cfi_startproc
    cbz x0, 1f                  //0
    hint #25                    //0 paciasp
    stp x29, x30, [sp, #-16]!   //0
    sub sp, sp, #1024           //16
    .cfi_def_cfa_offset 1040
    .cfi_offset 29, -16
    .cfi_offset 30, -8
    bl helper                   //1040
    add sp, sp, #1024           //1040
    ldp x29, x30, [sp], #16     //16
    hint #29                    //0 autiasp
1:  ret                         //0
    .cfi_endproc
    .size work, . - work
helper: ret
"""


class ProgramSamples(Samples):
    def __init__(self, program, arch, mask):
        super().__init__(arch, mask)
        code = re.search(r"LOAD +(\w+) (\w+) \w+ (\w+) \w+ R E",
                         call("readelf", "-lW", program))
        offset, self.start, self.size = (int(number, 16) for number in code.groups())
        self.mmap(5, self.start, self.size, str(program), offset)

    def folded(self):
        result = opreport("--format=folded", data=self.data)
        assert result.returncode == 0, result.stderr
        return dict(line.partition(";")[2].rsplit(" ", 1) for line in result.stdout.splitlines())


def assemble(folder, state, tables):
    source = PROGRAM.format(state=state)
    if not tables:
        source = re.sub(r"\.(fnstart|fnend|cantunwind|v?save|pad).*", "", source)
    stub = "\n.global __aeabi_unwind_cpp_pr0, __aeabi_unwind_cpp_pr1\n" \
           "__aeabi_unwind_cpp_pr0: __aeabi_unwind_cpp_pr1: nop\n"
    call(ARM + "gcc", "-nostdlib", "-static", "-xassembler", "-", "-o", folder / "app",
         stdin=source + stub)
    listing = call(ARM + "objdump", "-d", "--disassemble=work", folder / "app")
    resume = re.search(r"(\w+) t resume", call(ARM + "nm", folder / "app"))[1]
    places = [int(address, 16) for address in re.findall(r"^ +(\w+):", listing, re.M)]
    return places, int(resume, 16) | (state == "thumb")


@pytest.mark.parametrize("tables", [True, False])
@pytest.mark.parametrize("state", ["arm", "thumb"])
def test_arm_from_every_instruction(tmp_path, state, tables):
    places, resume = assemble(tmp_path, state, tables)
    depths = [int(depth) for depth in re.findall(r"@(\d+)", PROGRAM)]
    samples = ProgramSamples(tmp_path / "app", "armv7l", 0xffff)
    for place, depth in zip(places, depths, strict=True):
        # Put the return address only where it really is: in lr, or else on the stack.
        stack = bytes(depth - 4) + struct.pack("<I", resume) if depth else b""
        samples.copied(place, [0] * 13 + [STACK, 0 if depth else resume, place],
                       stack + bytes(64), misc=MISC_THUMB * (state == "thumb"))
    assert samples.folded() == {"_start;work": str(len(places))}


@pytest.mark.parametrize("address_bits", [39, 47, 48])
@pytest.mark.parametrize("tables", [True, False])
def test_arm64_from_every_instruction_with_a_signed_return(tmp_path, tables, address_bits):
    call(ARM64 + "gcc", "-nostdlib", "-static", "-xassembler", "-", "-o", tmp_path / "app",
         stdin=PROGRAM_64 if tables else re.sub(r"\.cfi_.*", "", PROGRAM_64))
    at = {name: int(address, 16)
          for address, _, name in map(str.split, call(ARM64 + "nm", tmp_path / "app").splitlines())}
    signed = at["resume"] | (1 << 55) - (1 << address_bits)
    depths = [int(depth) for depth in re.findall(r"//(\d+)", PROGRAM_64)]
    samples = ProgramSamples(tmp_path / "app", "aarch64", 2**33 - 1)
    for index, depth in enumerate(depths):
        place = at["work"] + 4 * index
        stack = bytes(depth - 8) + struct.pack("<Q", signed) if depth else b""
        samples.copied(place, [0] * 30 + [0 if depth else signed, STACK, place], stack + bytes(64),
                       abi=2)
    assert samples.folded() == {"_start;work": str(len(depths))}


def test_a_32_bit_task_of_an_older_arm64_kernel(tmp_path):
    """Such a kernel leaves x15 in register 15, and gives the pc only as register 32."""
    places, resume = assemble(tmp_path, "arm", True)
    samples = ProgramSamples(tmp_path / "app", "aarch64", 2**33 - 1)
    samples.copied(places[0], [0] * 13 + [STACK, resume] + [0] * 17 + [places[0]], bytes(64))
    assert samples.folded() == {"_start;work": "1"}


def test_a_lack_of_tables_is_mentioned_only_if_it_cut_stacks(tmp_path):
    places, resume = assemble(tmp_path, "arm", False)
    helper = places[-1] + 4
    for return_address, is_cut in (resume, False), (places[0] + 4, True):
        samples = ProgramSamples(tmp_path / "app", "armv7l", 0xffff)
        samples.copied(helper, [0] * 13 + [STACK, places[6], helper],
                       bytes(1036) + struct.pack("<I", return_address) + bytes(64))
        assert samples.folded() == {("[cut]" if is_cut else "_start") + ";work;helper": "1"}
        assert ("no unwind data" in opreport("--format=folded", data=samples.data).stderr) == is_cut


def test_nested_it_blocks_full_of_literals_are_no_function(tmp_path):
    """Each literal takes a slot in the survey, and only the end of an IT block frees them."""
    call(ARM + "gcc", "-nostdlib", "-static", "-xassembler", "-", "-o", tmp_path / "app", stdin=(
        ".thumb; .globl _start; _start: .space 128; .type work, %function; work: push {r4, lr};"
        ".rept 100; .short 0xbf01, 0x48ff, 0x48ff, 0x48ff; .endr; .short 0xdeff; .size work, 804;"
        ".space 2048\n"))
    samples = ProgramSamples(tmp_path / "app", "armv7l", 0xffff)
    place = int(re.search(r"(\w+) t work", call(ARM + "nm", tmp_path / "app"))[1], 16) + 500
    samples.copied(place, [0] * 13 + [STACK, 0, place], bytes(64), misc=MISC_THUMB)
    assert samples.folded() == {"[cut];work": "1"}


def test_an_address_that_no_call_precedes_is_not_a_caller(tmp_path):
    places, _ = assemble(tmp_path, "arm", True)
    samples = ProgramSamples(tmp_path / "app", "armv7l", 0xffff)
    samples.copied(places[0], [0] * 13 + [STACK, places[2], places[0]], bytes(64))
    assert samples.folded() == {"[cut];work": "1"}


@measures_memory
def test_a_table_that_names_register_50_million_needs_no_memory_for_it(tmp_path):
    """A reader that keeps a rule for every register number would ask for over a GiB."""
    call("gcc", "-nostdlib", "-static", "-xassembler", "-", "-o", tmp_path / "app", stdin=(
        ".globl _start, work; _start: call work; .space 124; work: .cfi_startproc;"
        ".cfi_undefined 50000000; nop; nop; ret; .cfi_endproc\n"))
    samples = ProgramSamples(tmp_path / "app", "x86_64", 0x1ff)
    ip = samples.start + 130
    for return_address in 0, samples.start + 5:
        samples.copied(ip, [STACK] * 8 + [ip], struct.pack("<Q56x", return_address), abi=2)
    (tmp_path / "perf.data").write_bytes(samples.data)
    folded = call("prlimit", f"--as={512 << 20}", OPREPORT, "--format=folded",
                  f"--input={tmp_path}/perf.data")
    assert sorted(folded.splitlines()) == ["app;[cut];work 1", "app;_start;work 1"]


def test_a_cfa_register_after_an_expression_keeps_the_earlier_offset(tmp_path):
    """As in libgcrypt's hand-written code. The escape is the expression "rbp + 0"."""
    call("gcc", "-nostdlib", "-static", "-xassembler", "-", "-o", tmp_path / "app", stdin=(
        ".globl _start, work; _start: call work; .space 124; work: .cfi_startproc;"
        ".cfi_def_cfa_offset 24; .cfi_escape 0x0f, 2, 0x76, 0; nop; .cfi_def_cfa_register 7;"
        "nop; ret; .cfi_endproc\n"))
    samples = ProgramSamples(tmp_path / "app", "x86_64", 0x1ff)
    ip = samples.start + 130
    samples.copied(ip, [STACK] * 8 + [ip], struct.pack("<16xQ40x", samples.start + 5), abi=2)
    assert samples.folded() == {"_start;work": "1"}


def rules_that_agree(program):
    """compare_cfi fails if the unwinder and libdw differ at any address of the program."""
    return int(call(library_client("compare_cfi"), program))


# The ARM library is one of the few in Debian that keep their .debug_frame.
@pytest.mark.parametrize("library, least", [
    ("/usr/lib/x86_64-linux-gnu/libc.so.6", 20000),
    ("/usr/lib/x86_64-linux-gnu/libstdc++.so.6", 20000),
    ("/usr/lib/x86_64-linux-gnu/libgcrypt.so.20", 10000),
    ("/usr/i686-linux-gnu/lib/libc.so.6", 50000),
    ("/usr/aarch64-linux-gnu/lib/libc.so.6", 15000),
    ("/usr/arm-linux-gnueabihf/lib/libasan.so.8", 10000)])
def test_cfi_of_debians_libraries_reads_as_in_libdw(library, least):
    if not os.path.exists(library):
        pytest.skip(f"{library} is not installed; make check-all installs it")
    assert rules_that_agree(library) >= least


@pytest.mark.parametrize("tools, flags", [
    ("", "-Wl,--no-eh-frame-hdr"),
    ("", "-g -fno-asynchronous-unwind-tables -gdwarf64 -fno-dwarf2-cfi-asm"),
    ("", "-m32 -g -fno-asynchronous-unwind-tables -gz=zlib"),
    ("", "-Wa,--gdwarf-cie-version=4"),
    ("", "-mcmodel=large -fno-dwarf2-cfi-asm"),
    (ARM, "-g -gz=zlib-gnu"),
    (ARM, "-g -mbig-endian"),
    (ARM64, "")])
def test_each_form_of_cfi_reads_as_in_libdw(tmp_path, tools, flags):
    call(tools + "gcc", "-O2", "-shared", "-fPIC", "-nostdlib", *flags.split(), "-o",
         tmp_path / "app", Path(__file__).parents[1] / "fuzz/unwound.c")
    assert rules_that_agree(tmp_path / "app") >= 20


def test_cfi_is_found_without_section_headers(tmp_path):
    intact = Path("/usr/lib/x86_64-linux-gnu/libgcc_s.so.1")
    image = bytearray(intact.read_bytes())
    image[0x28:0x30], image[0x3c:0x40] = bytes(8), bytes(4)     # e_shoff; e_shnum, e_shstrndx
    (tmp_path / "library").write_bytes(image)
    assert rules_that_agree(tmp_path / "library") == rules_that_agree(intact) > 0


def damage(image, sections, chance):
    damaged = bytearray(image)
    for _ in range(chance.choice([1, 8, 64])):
        offset, size = chance.choice(sections)
        damaged[offset + chance.randrange(size)] = chance.choice([0, 255, chance.randrange(256)])
    return damaged


@pytest.mark.parametrize("tools, flags", [
    ("", []), (ARM, ["-mthumb", "-funwind-tables"]), (ARM, ["-marm", "-g"])])
def test_damaged_tables_and_code_end_chains(tmp_path, tools, flags):
    program, chance = tmp_path / "app", random.Random(6)
    tree = os.path.join(os.path.dirname(__file__), "../guest/callgraph")
    call(tools + "gcc", "-O2", "-D_GNU_SOURCE", f"-I{tree}/../../..", "-no-pie", *flags,
         f"{tree}/tree.c", f"{tree}/library.c", "-o", program)
    sections = [(int(offset, 16), int(size, 16)) for offset, size in re.findall(
        r"\] \.(?:text|ARM\.ex\w+|eh_frame\w*|debug_frame) +\w+ +\w+ (\w+) (\w+)",
        call("readelf", "-SW", program))]
    samples = ProgramSamples(program, *(("armv7l", 0xffff) if tools else ("x86_64", 0xff01ff)))
    listing = call(tools + "objdump", "-d", "--no-show-raw-insn", "--disassemble=own_round",
                   program)
    returns = [int(address, 16) | ("-mthumb" in flags)
               for address in re.findall(r"\t(?:bl|blx|call)\s.*\n +(\w+):", listing)]

    def word():
        return chance.choice([samples.start + chance.randrange(samples.size),
                              STACK + 8 * chance.randrange(64), chance.choice(returns)])

    for _ in range(300):
        ip = samples.start + chance.randrange(samples.size)
        registers = [word() for _ in range(16 if tools else 17)]
        registers[13 if tools else 7], registers[15 if tools else 8] = STACK, ip
        stack = struct.pack("<64I" if tools else "<64Q", *(word() for _ in range(64)))
        samples.copied(ip, registers, stack, 1 if tools else 2, chance.choice([0, MISC_THUMB]))
    image, with_callers = program.read_bytes(), 0
    for _ in range(20):
        program.write_bytes(damage(image, sections, chance))
        stacks = samples.folded()
        assert sum(map(int, stacks.values())) == 300
        assert sum(int(stacks[stack]) for stack in stacks if stack.startswith("[cut];")) > 270
        assert "[cut]" not in stacks
        with_callers += sum(int(stacks[stack]) for stack in stacks if stack.count(";") > 1)
    # A third of the words are real return addresses, which an unwinder that gave up would miss.
    assert with_callers >= 300


def places_of_instructions(program):
    """Each instruction's place, and each call's return address, as compare_survey reads them."""
    for address, code, name in re.findall(r"^ +(\w+):\t([0-9a-f ]+?) *\t([a-z]\S*)",
                                          call(ARM + "objdump", "-d", program), re.M):
        place = int(address, 16) | (len(code) != 8)
        if name != "nop":
            yield f"{place:x}\n"
        if name in ("bl", "blx"):
            yield f"{place + len(code.replace(' ', '')) // 2:x} call\n"


def test_surveys_of_real_code_agree_with_its_debug_frame():
    library = "/usr/arm-linux-gnueabihf/lib/libasan.so.8"
    *differences, totals = call(library_client("compare_survey"), library,
                                stdin="".join(places_of_instructions(library))).splitlines()
    listed, agreed = map(int, totals.split())
    assert not differences
    assert agreed >= 0.97 * listed > 100000


def test_arm64_prologues_of_real_code_agree_with_its_eh_frame():
    *differences, totals = call(library_client("compare_prologues"),
                                "/usr/aarch64-linux-gnu/lib/libc.so.6").splitlines()
    calls, agreed = map(int, totals.split())
    assert not differences
    assert agreed >= 0.99 * calls > 10000
