# SPDX-License-Identifier: GPL-2.0
"""Reads port accesses from our trace and from QEMU's log, and port instructions from objdump."""
import lzma
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

from selftests.support.guest import Guest
from selftests.support.paths import COMPAT_DIR
from selftests.vm import kernel
from selftests.vm.host import cached, call
from selftests.vm.targets import TARGETS

ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
LETTERS = {"al": "b", "ax": "w", "eax": "l"}


class Access(NamedTuple):
    direction: str
    port: int
    value: int
    width: int


def traced(path: Path) -> list[Access]:
    return [Access(direction, int(port, 16), int(value, 16), len(value) // 2)
            for direction, port, value in
            re.findall(r"portio_(read|write): port=0x(\w{4}) value=0x(\w+) ", path.read_text())]


def logged_by_qemu(guest: Guest) -> list[Access]:
    """Return QEMU's logged accesses below 64 KiB. Those are ports: no device has memory there."""
    log = (guest.root.parent / "harness.log").read_text()
    return [Access(direction, int(port, 16), int(value, 16) % 256 ** int(size), int(size))
            for direction, port, value, size in re.findall(
                r"memory_region_ops_(read|write) .* addr 0x(\w{1,4}) value 0x(\w+) size (\d)", log)]


def on_second_uart(path: Path) -> list[Access]:
    return [access for access in traced(path) if 0x2f8 <= access.port <= 0x2ff]


def reference() -> list[Access]:
    path = COMPAT_DIR / "reference/portio-boot-trace.txt"
    if not path.exists():
        pytest.skip(f"{path} is missing")
    accesses = traced(path)
    assert len(accesses) == 21
    return accesses


def vmlinux(target: str) -> Path:
    """Return the ELF file inside a target's bzImage."""
    image = kernel.image(TARGETS[target].kernel)

    def unpack(folder: Path) -> None:
        data = image.read_bytes()
        # These are setup_sects, payload_offset and payload_length in the x86 boot header.
        start = (data[0x1f1] + 1) * 512 + int.from_bytes(data[0x248:0x24c], "little")
        payload = data[start:start + int.from_bytes(data[0x24c:0x250], "little") - 4]
        if payload.startswith(ZSTD_MAGIC):
            plain = subprocess.check_output(["zstd", "-d"], input=payload)
        else:
            plain = lzma.LZMADecompressor().decompress(payload)
        (folder / "vmlinux").write_bytes(plain)

    release = kernel.release(TARGETS[target].kernel)
    return cached(f"kernels/vmlinuz-{release}-elf", unpack) / "vmlinux"


def objdump_sites(target: str) -> dict[int, str]:
    """Return the port instructions, such as outsw, by their offset in .text."""
    elf = vmlinux(target)

    def disassemble(folder: Path) -> None:
        script = r"""objdump -d -j .text --no-show-raw-insn "$1" |
                     LC_ALL=C grep -P '^\w+ <.text>:|:\t(repz? )?(in|out)(s[bwl])? '"""
        (folder / "sites").write_text(call("bash", "-o", "pipefail", "-c", script, "-", elf))

    listing = cached(f"kernels/{elf.parent.name}-ports", disassemble) / "sites"
    heading, *lines = listing.read_text().splitlines()
    sites = {}
    for line in lines:
        address, *_, name, operands = line.replace(":\t", " ").split()
        register = re.search(r"%(al|ax|eax)\b", operands)
        sites[int(address, 16) - int(heading.split()[0], 16)] = (
            name + LETTERS[register[1]] if register else name)
    return sites
