# SPDX-License-Identifier: GPL-2.0
"""Seeds for the fuzzers of the unwinder: builds of unwound.c, and places and stacks in them."""
import random
import re
import struct
from collections.abc import Iterator
from pathlib import Path

from selftests.fuzz.seeds import joined
from selftests.host.helpers.synthetic import Samples
from selftests.vm.host import call

ARM = "arm-linux-gnueabihf-"
CODE, KERNEL_PAGES = 0x10000, 0xffff0000
IN_STACK, IN_KERNEL_PAGES = 1 << 14, 2 << 14
REGISTERS = 33
# The compiler's prefix, uname's machine, perf's register numbers for sp and pc, and CFLAGS.
BUILDS = [
    (ARM, "armv7l", 13, 15, "-mthumb -funwind-tables"),
    (ARM, "armv7l", 13, 15, "-marm -funwind-tables -fno-omit-frame-pointer"),
    (ARM, "armv7l", 13, 15, "-mthumb -fno-omit-frame-pointer"),
    (ARM, "armv7l", 13, 15, "-marm -mapcs-frame -fno-omit-frame-pointer -g"),
    ("", "i686", 7, 8, "-m32"),
    ("", "x86_64", 7, 8, "-fno-omit-frame-pointer"),
    ("aarch64-linux-gnu-", "aarch64", 31, 32, "-mbranch-protection=standard"),
]


def recording(arch: str) -> bytes:
    samples = Samples(arch, 2**REGISTERS - 1)
    samples.mmap(5, CODE, 0x4000, "/program")
    for page, name in enumerate(["[vectors]", "[sigpage]", "[vdso]"]):
        samples.mmap(5, KERNEL_PAGES + 0x1000 * page, 0x1000, name)
    samples.copied(CODE, [0] * REGISTERS, bytes(8))
    return samples.data


def code_and_tables(program: Path) -> bytes:
    headers = call("readelf", "-lSW", program)
    start, = re.findall(r" \.plt +\w+ +\w+ (\w+)", headers)
    end = re.findall(r"LOAD +\w+ \w+ \w+ (\w+)", headers)[0]
    return program.read_bytes()[int(start, 16):int(end, 16)]


def compile_program(program: Path, tools: str, flags: str) -> None:
    call(tools + "gcc", "-O2", "-shared", "-fPIC", "-nostdlib", *flags.split(),
         "-Wl,-z,noseparate-code,--build-id=none,-e,_start", "-o", program,
         Path(__file__).with_name("unwound.c"))


def board(folder: Path) -> Iterator[bytes]:
    program = folder / "program"
    for tools, _, _, _, flags in BUILDS:
        compile_program(program, tools, flags + " -g0 -Wl,-z,norelro")
        starts = re.findall(r"^(\w+) T ", call(tools + "nm", program), re.M)
        for strip in (False, True):
            if strip:
                call(tools + "strip", program)
            for start in starts:
                yield struct.pack("<H", int(start, 16)) + program.read_bytes()


def unwind(folder: Path) -> Iterator[bytes]:
    chance = random.Random(1)
    for number, (tools, arch, sp, pc, flags) in enumerate(BUILDS):
        program, thumb = folder / f"{number}.so", "-mthumb" in flags
        compile_program(program, tools, flags)
        (folder / f"{number}.data").write_bytes(recording(arch))
        code = code_and_tables(program)
        listing = re.findall(r"^ +(\w+):\t(\w*)", call(
            tools + "objdump", "-d", "--no-show-raw-insn", program), re.M)
        places = [int(address, 16) | thumb for address, _ in listing]
        returns = [place for place, (_, mnemonic) in zip(places[1:], listing)
                   if mnemonic in ("bl", "blx", "call")]
        for place in [*places[::5], *places[-4:], IN_KERNEL_PAGES, IN_KERNEL_PAGES + 0x2000]:
            choices = [*returns, IN_STACK + 32, IN_KERNEL_PAGES + 0x1000, IN_KERNEL_PAGES + 0x2008]
            words = chance.choices(choices, k=REGISTERS + 64)
            words[6] = words[7] = words[11] = words[29] = IN_STACK + 16  # the frame pointers
            words[sp], words[pc] = IN_STACK, place
            yield bytes([number]) + joined(code, struct.pack(f"<{len(words)}H", *words))
