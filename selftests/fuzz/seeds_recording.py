# SPDX-License-Identifier: GPL-2.0
"""Seeds for the recording fuzzer: each container format, record type and source of symbols."""
import random
import struct
import subprocess
from collections.abc import Iterator
from pathlib import Path

from selftests.fuzz.seeds import joined
from selftests.host.helpers.containers import (ARCH, DIR_FORMAT, HOSTNAME, file_mode, random_layout,
                                               records, stored_as_zstd, words)
from selftests.host.helpers.jitdump import Dump
from selftests.host.helpers.synthetic import (CHAIN, KERNEL, KERNEL_PID, PERIOD, USER, WEIGHT,
                                              Recording, Samples, padded)
from selftests.vm.host import call

DROP_IN = 8
TEXT, ID_AND_READ = 0xffffffff81000000, 0x57
CONTEXT_KERNEL, CONTEXT_USER = 2**64 - 128, 2**64 - 512
BUILD_ID = bytes(range(1, 21))
KALLSYMS = (f"{TEXT:x} T _text\n{TEXT + 0x100:x} W schedule\n{TEXT + 0x300:x} T _etext\n"
            f"{TEXT + 0x9000:x} t probe\t[disk]\n{TEXT + 0x9100:x} d table\t[disk]\n"
            f"# module disk {TEXT + 0x9000:x} 1000 abcd\n").encode()
JIT_MAP = b"7000 10 _Z1fI1AXadL_Z1xEEEvT_IiE\r\n7010 8 _RNvC5crate4main\n7000 40 whole\n"


def text(string: str) -> bytes:
    return struct.pack("<I", len(padded(string))) + padded(string)


def sized(data: bytes) -> bytes:
    return struct.pack("<I", len(data)) + data


def tasks(order: str) -> bytes:
    recording = Recording(order=order)
    recording.comm(5, "app", is_exec=True)
    recording.mmap(5, 0x1000, 0x3000, "/app (deleted)", build_id=BUILD_ID)
    recording.fork(6, 5)
    for page, name in enumerate(["/lib.so.1", "[vdso]", "[vectors]", "/memfd:x", "/app"], 2):
        recording.mmap(6, 0x1000 * page, 0x1000, name)
        recording.sample(6, 0x1000 * page + 0x10, tid=7)
    recording.mmap(5, 0x7000, 0x1000, "//anon", time=1)
    recording.end_round()
    recording.exit(6)
    for address in (0x2010, 0x7004, 0x7014, 0x7020):
        recording.sample(5, address)
    for kind in (2, 5, 13):  # lost records, throttling, lost samples
        recording.side_band(kind, recording.pack("3Q", 1, 2, 3))
    return recording.data


def kernel() -> Recording:
    recording = Recording(CHAIN)
    recording.mmap(KERNEL_PID, TEXT, 0x1000, "[kernel.kallsyms]_text", TEXT)
    recording.mmap(KERNEL_PID, TEXT + 0x20000, 0x1000, "/lib/disk.ko.xz")
    recording.mmap(KERNEL_PID, TEXT + 0x21000, 0x1000, "[snd-pcm]")
    recording.side_band(17, recording.pack("QIHH", TEXT + 0x30000, 64, 1, 0) + padded("bpf_prog"))
    recording.mmap(5, 0x1000, 0x1000, "/app")
    for offset in (0x110, 0x9010, 0x20010, 0x21000, 0x30010):
        recording.sample(5, TEXT + offset, 6, CONTEXT_KERNEL, TEXT + offset, TEXT + 0x104,
                         CONTEXT_USER, 0x1010, 0x1020, mode=KERNEL | 0x200)
    return recording


def notes() -> bytes:
    recording = Recording(PERIOD | WEIGHT)
    for note in ("aggregate=60", "event=1 0x3c 0", "substitution=x", "warning=y", "backend=poll",
                 "mappings=partial", "format=9", "vmlinux=/app"):
        recording.note(note)
    recording.event(2, "INSTRUCTIONS", 500)
    recording.add(67, struct.pack("<i24s", -1, BUILD_ID + b"\x14") + padded("[kernel.kallsyms]"),
                  0x8000)
    recording.mmap(KERNEL_PID, TEXT, 0x1000, "[kernel.kallsyms]main", TEXT + 0x10)
    recording.sample(0, TEXT, 750, 2, event=2, mode=KERNEL)
    for kind in (66, 71):
        recording.add(kind, words(8))
        recording.data += bytes(8)
    return recording.data


def many_exits() -> bytes:
    """More exits than the reader remembers. They share a timestamp, to compress well."""
    recording = Recording()
    recording.data = b""
    for pid in [9, 8] + [7] * 2048:
        recording.side_band(4, struct.pack("<IIIIQ", pid, 1, pid, 1, 0), time=1)
    return recording.data + records()


def counter_group() -> bytes:
    recording = Recording()
    recording.data = recording.data[:16]
    for number in (1, 2):
        attr = struct.pack("<IIQQQQQ16x", 4, 64, number, 9, ID_AND_READ, 4 | 8, 1 << 18 | 2)
        recording.add(64, attr + words(number))
    for total in (10, 30):
        recording.add(9, words(0x1000, 5 << 32 | 5, total, 2, 2, total, 1, 2 * total, 2), USER)
    return recording.data


def copied_stack() -> bytes:
    samples = Samples("x86_64", 0xff01ff)
    samples.mmap(5, 0x1000, 0x1000, "/app")
    samples.copied(0x1010, [0x1010] * 17, words(0x1020, 0x1030), abi=2)
    return samples.data


def field(number: int, data: bytes) -> bytes:
    """Encode a length-delimited field of a protocol buffer."""
    return bytes([number << 3 | 2, len(data)]) + data


def feature_sets() -> Iterator[dict[int, bytes]]:
    build_id = struct.pack("<IHHi24s8s", 0, 2, 44, -1, BUILD_ID, b"/no/app")
    names = struct.pack("<II8xI", 1, 8, 1) + text("cycles") + words(1)
    yield {2: build_id, HOSTNAME: text("board"), 4: text("6.1"), ARCH: text("armv7l"),
           8: text("A15"), 11: b"\2\0\0\0" + text("perf") + text("record"), 12: names}
    yield {DIR_FORMAT: words(1)}
    meta = b"event_type_info\0cpu-cycles,0,0\0trace_offcpu\0true\0"
    for kind, path in enumerate([b"[kernel.kallsyms]", b"/lib/disk.ko.xz", b"/no/app", b"/no/app"]):
        yield {128: sized(path + struct.pack("<xIQIQI", kind, 0, 1, 0x100, 0) + b"__dl__Z1fv\0" +
                          words(0)), 129: meta}
    symbol = b"\x08\x80\x10\x10\x40" + field(3, b"main")
    yield {132: sized(field(1, b"/no/app") + b"\x10\x02\x18\x00" + field(4, symbol) +
                      field(6, b"\x08\x00"))}


def wrapped(kind: int, *bodies: bytes) -> Recording:
    recording = Recording()
    for body in bodies:
        recording.add(kind, body)
    return recording


def containers() -> Iterator[bytes]:
    for order in "<>":
        yield file_mode(records(order), order, long_bits=32)
    yield file_mode(records(), magic=b"PERFFILE")
    in_kernel = Recording()
    start = len(in_kernel.data)
    in_kernel.mmap(KERNEL_PID, TEXT, 0x1000, "/lib/disk.ko.xz")
    in_kernel.sample(5, TEXT + 0x10, mode=KERNEL)
    for features in feature_sets():
        yield file_mode(records() + in_kernel.data[start:], features=features)
    stored = stored_as_zstd(records())
    yield wrapped(81, stored[:90], stored[90:]).data
    packed = subprocess.run(["zstd", "-c"], input=many_exits(), stdout=subprocess.PIPE).stdout
    yield wrapped(83, words(len(packed)) + packed).data
    inner = struct.pack("<IHH", 32769, 0, len(KALLSYMS) + 12) + sized(KALLSYMS)
    split = wrapped(32772, inner[:40], inner[40:])
    split.add(32773)
    split.add(32774, words(1, 0, 9))
    yield split.data + kernel().data
    chance = random.Random(1)
    for _ in range(8):
        attr, sample = random_layout(chance)
        layout = wrapped(64, attr + words(2))
        layout.data = layout.data[:16] + layout.data[-len(attr) - 16:]
        layout.add(9, sample, USER)
        yield layout.data


def recording(folder: Path) -> Iterator[bytes]:
    call("gcc", "-O2", "-shared", "-fPIC", "-nostdlib", f"-Wl,--build-id=0x{BUILD_ID.hex()}",
         "-Wl,-z,noseparate-code", "-o", folder / "app", Path(__file__).with_name("unwound.c"))
    for part in (0, 1):
        (folder / f"perf.data.{part}").write_bytes(records())
    for data in [tasks("<"), tasks(">"), kernel().data, notes(), counter_group(), copied_stack(),
                 tasks("<") + notes(), *containers()]:
        for options in (0, DROP_IN):
            yield bytes([options]) + joined(data, KALLSYMS, JIT_MAP)
    dump = Dump(6)
    dump.move(2, dump.load(1, 0x5000, 32, "moved"), 0x5000, 0x5010, 32)
    dump.load(3, 0x5000, 8, "of_child", pid=7)
    yield b"\0" + joined(tasks("<"), KALLSYMS, dump.data)
    yield b"\0" + joined(kernel().data, KALLSYMS.decode().encode("utf-16"))
