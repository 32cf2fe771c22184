# SPDX-License-Identifier: GPL-2.0
"""Writes small pipe-mode recordings whose right report is known."""
import struct

KERNEL, USER = 1, 2
KERNEL_PID = 0xffffffff
FLAT = 0x10087  # IDENTIFIER, IP, TID, TIME, CPU
CHAIN, PERIOD, REGS_USER, STACK_USER, WEIGHT = 0x20, 0x100, 0x1000, 0x2000, 0x4000


def padded(text):
    data = text if isinstance(text, bytes) else text.encode()
    return data + bytes(8 - len(data) % 8)


class Recording:
    def __init__(self, fields: int = 0, order: str = "<", attr_size: int = 96) -> None:
        self.order, self.fields, self.time = order, FLAT | fields, 0
        self.data = self.pack("QQ", 0x32454c4946524550, 16)
        self.note("backend=native")
        self.event(1, "CPU_CYCLES", 1000, attr_size)

    def pack(self, layout, *values):
        return struct.pack(self.order + layout, *values)

    def add(self, kind, body=b"", misc=0):
        self.data += self.pack("IHH", kind, misc, len(body) + 8) + body

    def tick(self, time):
        self.time += 10
        return self.time if time is None else time

    def side_band(self, kind, body, misc=0, time=None):
        self.add(kind, body + self.pack("IIQIIQ", 0, 0, self.tick(time), 0, 0, 0), misc)

    def event(self, number, name, period, size=96):
        sample_id_all = 1 << (18 if self.order == "<" else 63 - 18)
        attr = self.pack("IIQQQQQ", 0, size, 0, period, self.fields, 0, sample_id_all)
        self.add(64, attr.ljust(size, b"\0") + self.pack("Q", number))
        self.add(78, self.pack("QQ", 2, number) + padded(name))

    def note(self, text):
        self.add(65, self.pack("Q", 0x454c49464f52504f) + padded(text))

    def mmap(self, pid: int, start: int, length: int, path: str, pgoff: int = 0,
             build_id: bytes = b"", time: int | None = None) -> None:
        misc = (KERNEL if pid == KERNEL_PID else USER) | (0x4000 if build_id else 0)
        body = self.pack("IIQQQB3x20sII", pid, pid, start, length, pgoff,
                         len(build_id), build_id, 5, 2)
        self.side_band(10, body + padded(path), misc, time)

    def comm(self, pid, name, is_exec=False):
        self.side_band(3, self.pack("II", pid, pid) + padded(name), 0x2000 * is_exec)

    def fork(self, pid: int, parent: int) -> None:
        self.side_band(7, self.pack("IIIIQ", pid, parent, pid, parent, 0))

    def exit(self, pid: int) -> None:
        self.side_band(4, self.pack("IIIIQ", pid, 1, pid, 1, 0))

    def sample(self, pid: int, ip: int, *more: int, mode: int = USER, time: int | None = None,
               event: int = 1, cpu: int = 0, tid: int | None = None, late: int = 0) -> None:
        body = self.pack("QQIIQII", event, ip, pid, tid or pid, self.tick(time), cpu, late)
        self.add(9, body + self.pack(f"{len(more)}Q", *more), mode)

    def end_round(self) -> None:
        self.add(68)


class Samples(Recording):
    """A recording whose samples hold user registers and a copy of the stack."""

    def __init__(self, arch: str, mask: int) -> None:
        self.mask = mask
        super().__init__(CHAIN | REGS_USER | STACK_USER)
        self.add(80, self.pack("QI", 6, 64) + arch.encode().ljust(68, b"\0"))

    def event(self, number, name, period, size=96):
        attr = self.pack("IIQQQQQ", 0, size, 0, period, self.fields, 0, 1 << 18).ljust(80, b"\0")
        self.add(64, attr + self.pack("QQQ", self.mask, 8192, number))
        self.add(78, self.pack("QQ", 2, number) + padded(name))

    def copied(self, ip, registers, stack, abi=1, misc=0):
        body = self.pack("QQIIQIIQ", 1, ip, 5, 5, self.tick(None), 0, 0, 0)
        body += self.pack(f"Q{len(registers)}QQ", abi, *registers, len(stack))
        self.add(9, body + stack + self.pack("Q", len(stack)), USER | misc)
