# SPDX-License-Identifier: GPL-2.0
"""The host's end of the link to a guest; guest/link.h describes it."""

import mmap
import struct
from collections.abc import Iterator
from enum import IntEnum
from typing import IO

from .host import HarnessError

CONTROL_SIZE = 4096
RING_SIZE = 4 << 20
WINDOW_SIZE = CONTROL_SIZE + 2 * RING_SIZE
INPUT_HEAD, INPUT_TAIL, INPUT_ENDED, OUTPUT_HEAD, OUTPUT_TAIL = range(5)
FRAME = struct.Struct("<II")
POSITION_MASK = 0xffffffff


class Channel(IntEnum):
    STDOUT = 0
    STDERR = 1
    ARCHIVE = 2
    STATUS = 3


class Link:
    def __init__(self, ram: int, offset: int) -> None:
        window = memoryview(mmap.mmap(ram, WINDOW_SIZE, offset=offset))
        self.control = window[:CONTROL_SIZE].cast("I")
        self.input = window[CONTROL_SIZE:][:RING_SIZE]
        self.output = window[CONTROL_SIZE + RING_SIZE:]

    def feed(self, source: IO[bytes]) -> None:
        """Send as much of source as fits in the input ring."""
        while not self.control[INPUT_ENDED]:
            head = self.control[INPUT_HEAD]
            free = RING_SIZE - (head - self.control[INPUT_TAIL] & POSITION_MASK)
            if not free:
                return
            start = head % RING_SIZE
            data = source.read(min(free, RING_SIZE - start))
            self.input[start:start + len(data)] = data
            self.control[INPUT_HEAD] = head + len(data) & POSITION_MASK
            self.control[INPUT_ENDED] = not data

    def frames(self) -> Iterator[tuple[Channel, bytes]]:
        """Yield what the guest has sent so far."""
        head = self.control[OUTPUT_HEAD]
        while (tail := self.control[OUTPUT_TAIL]) != head:
            channel, size = FRAME.unpack(self._read(tail, FRAME.size))
            waiting = head - tail & POSITION_MASK
            if channel > Channel.STATUS or not FRAME.size + size <= waiting <= RING_SIZE:
                raise HarnessError("the guest's kernel wrote into the link's window")
            data = self._read(tail + FRAME.size, size)
            self.control[OUTPUT_TAIL] = tail + FRAME.size + size & POSITION_MASK
            yield Channel(channel), data

    def _read(self, position: int, size: int) -> bytes:
        first = bytes(self.output[position % RING_SIZE:][:size])
        return first + bytes(self.output[:size - len(first)])
