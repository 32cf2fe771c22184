# SPDX-License-Identifier: GPL-2.0
"""Valid inputs for each fuzzer to start from. Each function gets the fuzzer's working directory."""
from collections.abc import Iterator
from pathlib import Path


def joined(*parts: bytes) -> bytes:
    """Join several files into one input, which next_part() in fuzz.c splits again."""
    return b"\n--8<--\n".join(parts)


def events(_: Path) -> Iterator[bytes]:
    for cpu in range(8):
        for spec in ["default", "CPU_CYCLES:100000:0:1:1", "instructions:0x1000::0",
                     "r1c0:5000:0x41", "r100840076", "CPU_CYCLES:0xff:0:100000:0:1:1",
                     "INSTRUCTIONS:0xc0:1:010:0:1:0"]:
            yield bytes([cpu]) + spec.encode()


def settings(_: Path) -> Iterator[bytes]:
    yield (b"SESSION_DIR=/var/lib/a profile\nIMAGE_FILTER=/bin/sh,given\nVMLINUX=none\n"
           b"KERNEL_RANGE=c0008000,c0400000\nSEPARATE=lib,cpu\nBACKEND=poll\nUNWIND=fp\n"
           b"CALLGRAPH=16\nSTACK_SIZE=0x400\nBUF_SIZE=65536\nBUF_WATERSHED=256\n"
           b"CPU_BUF_SIZE=8192\nMAX_SIZE=20MiB\nAGGREGATE=60\nTIMER=0\n"
           b"CHOSEN_EVENTS_0=CPU_CYCLES:100000:0:1:1\nCHOSEN_EVENTS_1=r11\nNR_CHOSEN=2\n")
    yield b"SESSION_DIR='/a #b' # remark\nVMLINUX=/c#d  # e\nCHOSEN_EVENTS_0=\"r11\""
    yield b"# old\r\nseparate_lib=1\r\nSEPARATE_KERNEL = 1\r\nXENIMAGE=none\r\nTIMER=1\r\n"
    yield b"SEPARATE=all\nIMAGE_FILTER=all\nVMLINUX=boot/vmlinux\nSESSION_DIR=" + b"/long" * 760


def x86(_: Path) -> Iterator[bytes]:
    for code in ["ec", "66ef", "f36c", "e480", "48b80102030405060708", "0f0b78656e", "c4e2791800",
                 "62f17d486f4001", "8fe878c0c001", "660f3a0fc108", "67f7840102030405060708"]:
        yield bytes.fromhex(code)
