# SPDX-License-Identifier: GPL-2.0
"""A program and a kernel whose symbols are known, and recordings of them."""
import re
from pathlib import Path

from selftests.host.helpers.synthetic import KERNEL, KERNEL_PID, Recording
from selftests.vm.host import call

HERE = Path(__file__).parent
ARM = "arm-linux-gnueabihf-"
BIAS = 0x40000000
TEXT = 0xffffffff81000000
KALLSYMS = (f"{TEXT:x} T _text\n{TEXT + 0x100:x} T schedule\n{TEXT + 0x200:x} t idle\n"
            f"{TEXT + 0x300:x} T _etext\n{TEXT + 0x9000:x} t probe\t[disk]\n")


class Program:
    def __init__(self, path, *flags, tools="", compiler="gcc", source="known.c"):
        self.path, self.tools = path, tools
        call(tools + compiler, "-O1", "-g", *flags, "-o", path, HERE / source)
        listing = call(tools + "objdump", "-d", path)
        self.listing = listing
        self.address = {name: int(start, 16)
                        for start, name in re.findall(r"^(\w+) <(.*)>:", listing, re.M)}

    def recording(self, *names, path=None, fields=0, into=None):
        headers = call("readelf", "-lnW", self.path)
        code = re.search(r"LOAD +(\w+) (\w+) \w+ (\w+) \w+ R E", headers)
        offset, start, size = (int(number, 16) for number in code.groups())
        result = into or Recording(fields)
        result.mmap(5, BIAS + (start & ~0xfff), (start % 0x1000 + size + 0xfff) & ~0xfff,
                    path or str(self.path), offset & ~0xfff,
                    bytes.fromhex(re.search(r"Build ID: (\w+)", headers)[1]))
        for name in names:
            result.sample(5, BIAS + self.address[name])
        return result


def kernel_recording(slide, *offsets):
    recording = Recording()
    recording.mmap(KERNEL_PID, TEXT + slide, 0x1000, "[kernel.kallsyms]schedule",
                   TEXT + slide + 0x100, b"foreign")
    for offset in offsets:
        recording.sample(0, TEXT + slide + offset, mode=KERNEL)
    return recording
