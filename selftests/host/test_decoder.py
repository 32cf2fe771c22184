# SPDX-License-Identifier: GPL-2.0
"""Compares the port I/O tracer's instruction decoder with objdump.

"make check-decoder" sets WHOLE_KERNELS to the targets whose kernels to check in full.
"""
import os
import random
import subprocess

import pytest

from selftests.support import portio
from selftests.support.paths import ROOT
from selftests.vm import kernel
from selftests.vm.targets import TARGETS

OBJDUMP = ["objdump", "--insn-width=16"]


@pytest.fixture(scope="module")
def compare(tmp_path_factory):
    program = tmp_path_factory.mktemp("decoder") / "compare_decoder"
    subprocess.run(["gcc", "-O2", "-Wall", "-Werror", f"-I{ROOT}", "-o", program,
                    ROOT / "selftests/host/portio/compare_decoder.c",
                    ROOT / "arch/x86/portio/decode.c"], check=True)

    def run(bits, *arguments):
        with subprocess.Popen([*OBJDUMP, *arguments], stdout=subprocess.PIPE) as objdump:
            done = subprocess.run([program, str(bits)], stdin=objdump.stdout, text=True,
                                  capture_output=True)
        print(done.stdout, end="")
        assert (objdump.returncode, done.returncode) == (0, 0), done.stdout
        instructions, accesses, _ = (int(word) for word in done.stdout.split() if word.isdigit())
        return instructions, accesses

    return run


@pytest.mark.parametrize("bits, machine", [(32, "i386"), (64, "i386:x86-64")])
def test_every_opcode_with_random_operands(compare, tmp_path, bits, machine):
    generator = random.Random(bits)
    maps = ["", "0f", "0f38", "0f3a", "c5f9", "c4e179", "c4e279", "c4e379", "62f17d48", "62f27d48",
            "62f37d48", "62f57c48"]
    prefixes = ["", "66", "67", "f3", "f2", "66f3", "2e"] + (["48", "6648"] if bits == 64 else [])
    code = bytearray()
    for escape in maps:
        for prefix in prefixes if len(escape) <= 2 else ["", "66"]:
            for opcode in list(range(256)) * 3:
                code += bytes.fromhex(prefix + escape) + bytes([opcode]) + generator.randbytes(2)
                code += b"\x90" * 10
    (tmp_path / "code").write_bytes(code)
    instructions, accesses = compare(bits, "-D", "-b", "binary", "-m", machine, tmp_path / "code")
    assert instructions > 100000
    assert accesses > 100


def test_some_stock_modules(compare):
    modules = kernel.modules_dir(TARGETS["x86_64"].kernel) / "kernel"
    names = ["arch/x86/crypto/chacha-x86_64", "arch/x86/crypto/aesni-intel",
             "arch/x86/kvm/kvm-intel", "drivers/parport/parport_pc", "drivers/block/floppy"]
    instructions, accesses = compare(64, "-d", *(modules / f"{name}.ko" for name in names))
    assert instructions > 50000
    assert accesses > 100


@pytest.mark.parametrize("target", os.environ.get("WHOLE_KERNELS", "").split() or [None])
def test_a_whole_kernel_and_its_modules(compare, target):
    if not target:
        pytest.skip("it takes minutes; 'make check-decoder' runs it")
    bits = 32 if target == "i386" else 64
    assert compare(bits, "-d", "-j", ".text", portio.vmlinux(target))[1] > 500
    modules = sorted(kernel.modules_dir(TARGETS[target].kernel).rglob("*.ko"))
    print(len(modules), "modules")
    assert compare(bits, "-d", *modules)[1] > 5000
