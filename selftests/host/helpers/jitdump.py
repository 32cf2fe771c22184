# SPDX-License-Identifier: GPL-2.0
"""Writes jitdump files, and recordings whose times can be compared with theirs."""
import struct

from selftests.host.helpers.synthetic import Recording, padded

SAMPLE_ID_ALL, USE_CLOCKID, CLOCK_MONOTONIC = 1 << 18, 1 << 25, 1


class Monotonic(Recording):
    def event(self, number, name, period, size=96):
        attr = self.pack("IIQQQQQ", 0, 96, 0, period, self.fields, 0, SAMPLE_ID_ALL | USE_CLOCKID)
        self.add(64, attr.ljust(92, b"\0") + self.pack("IQ", CLOCK_MONOTONIC, number))
        self.add(78, self.pack("QQ", 2, number) + padded(name))


class Dump:
    def __init__(self, pid, order="<", flags=0):
        self.pid, self.order, self.loads = pid, order, 0
        self.data = struct.pack(order + "6I2Q", 0x4a695444, 1, 40, 62, 0, pid, 0, flags)

    def add(self, kind, time, body):
        self.data += struct.pack(self.order + "IIQ", kind, 16 + len(body), time) + body

    def load(self, time, start, size, name, pid=None):
        """Return the index by which a move refers to this code."""
        self.loads += 1
        fields = struct.pack(self.order + "2I4Q", pid or self.pid, 0,
                             start, start, size, self.loads)
        self.add(0, time, fields + name.encode() + bytes(1 + size))
        return self.loads

    def move(self, time, index, old, new, size):
        self.add(1, time, struct.pack(self.order + "2I5Q", self.pid, 0, new, old, new, size, index))
