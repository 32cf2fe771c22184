# SPDX-License-Identifier: GPL-2.0
"""A strict reader of pipe-mode perf.data that shares no code with the tools.

Layouts follow the kernel's include/uapi/linux/perf_event.h and
tools/perf/Documentation/perf.data-file-format.txt.
"""
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, NamedTuple

HEADER = b"PERFILE2" + struct.pack("<Q", 16)

LOST, COMM, EXIT, THROTTLE, UNTHROTTLE, FORK = 2, 3, 4, 5, 6, 7
SAMPLE, MMAP2, LOST_SAMPLES = 9, 10, 13
ATTR, NOTE, FINISHED_ROUND, EVENT_UPDATE = 64, 65, 68, 78

SAMPLE_PERIOD = 1 << 8
# IP, TID, TIME, CPU and IDENTIFIER
FLAT_SAMPLE = 1 << 0 | 1 << 1 | 1 << 2 | 1 << 7 | 1 << 16
MISC_MODE, MISC_USER = 7, 2
MISC_COMM_EXEC, MISC_MMAP_BUILD_ID = 1 << 13, 1 << 14


class Record(NamedTuple):
    type: int
    misc: int
    body: bytes

    @property
    def size(self) -> int:
        return 8 + len(self.body)


@dataclass
class Event:
    id: int
    type: int
    config: int
    period: int
    sample_type: int
    name: str = ""


class Sample(NamedTuple):
    event: Event
    ip: int
    pid: int
    tid: int
    time: int
    cpu: int
    period: int
    user: bool
    late: bool = False


class Map(NamedTuple):
    pid: int
    start: int
    length: int
    pgoff: int
    name: str
    build_id: str | None


class Comm(NamedTuple):
    pid: int
    tid: int
    name: str
    exec: bool


def text(data: bytes) -> str:
    return data[:data.index(0)].decode(errors="replace")


def split_records(data: bytes) -> Iterator[Record]:
    if not data.startswith(HEADER):
        raise ValueError("no stream header")
    offset = len(HEADER)
    while offset < len(data):
        if offset + 8 > len(data):
            raise ValueError(f"a record header is cut off at {offset}")
        kind, misc, size = struct.unpack_from("<IHH", data, offset)
        if size < 8 or size % 8 or offset + size > len(data):
            raise ValueError(f"bad size {size} of type {kind} at {offset}")
        yield Record(kind, misc, data[offset + 8:offset + size])
        offset += size


class Stream:
    def __init__(self, path: Path | str) -> None:
        self.records = list(split_records(Path(path).read_bytes()))
        self.samples: list[Sample] = []
        self._events: dict[int, Event] = {}
        # Read events and samples in one pass, so that a sample before its event is an error.
        for record in self.records:
            if record.type == ATTR:
                self._add_event(record.body)
            elif record.type == EVENT_UPDATE:
                self._name_event(record.body)
            elif record.type == SAMPLE:
                self._add_sample(record)

    def _add_event(self, body: bytes) -> None:
        kind, size, config, period, fields = struct.unpack_from("<IIQQQ", body)
        if fields & FLAT_SAMPLE != FLAT_SAMPLE:
            raise ValueError(f"sample type {fields:#x} lacks a flat field")
        for (ident,) in struct.iter_unpack("<Q", body[size:]):
            self._events[ident] = Event(ident, kind, config, period, fields)

    def _name_event(self, body: bytes) -> None:
        subtype, ident = struct.unpack_from("<QQ", body)
        if subtype == 2:
            self._events[ident].name = text(body[16:])

    def _add_sample(self, record: Record) -> None:
        ident, *fields = struct.unpack_from("<QQiiQII", record.body)
        ip, pid, tid, time, cpu, late = fields
        event = self._events[ident]
        period = event.period * max(late, 1)
        if event.sample_type & SAMPLE_PERIOD:
            (period,) = struct.unpack_from("<Q", record.body, 40)
        user = record.misc & MISC_MODE == MISC_USER
        self.samples.append(
            Sample(event, ip, pid, tid, time, cpu, period, user, bool(late)))

    def of_type(self, kind: int) -> list[Record]:
        return [record for record in self.records if record.type == kind]

    def notes(self, key: str) -> list[str]:
        pairs = (text(record.body[8:]).partition("=")
                 for record in self.of_type(NOTE))
        return [value for name, _, value in pairs if name == key]

    @property
    def events(self) -> list[Event]:
        return list(self._events.values())

    @property
    def lost_samples(self) -> int:
        return sum(struct.unpack_from("<Q", record.body)[0]
                   for record in self.of_type(LOST_SAMPLES))

    @property
    def lost_sideband(self) -> int:
        return sum(struct.unpack_from("<Q", record.body, 8)[0]
                   for record in self.of_type(LOST))

    @property
    def maps(self) -> list[Map]:
        found = []
        for _, misc, body in self.of_type(MMAP2):
            pid, _, start, length, pgoff = struct.unpack_from("<iiQQQ", body)
            build_id = None
            if misc & MISC_MMAP_BUILD_ID:
                build_id = body[36:36 + body[32]].hex()
            found.append(
                Map(pid, start, length, pgoff, text(body[64:]), build_id))
        return found

    @property
    def comms(self) -> list[Comm]:
        found = []
        for _, misc, body in self.of_type(COMM):
            pid, tid = struct.unpack_from("<ii", body)
            found.append(
                Comm(pid, tid, text(body[8:]), bool(misc & MISC_COMM_EXEC)))
        return found

    def tasks(self, kind: int) -> list[tuple[int, ...]]:
        """Return the pid, ppid, tid and ptid of each FORK or EXIT record."""
        return [struct.unpack_from("<iiii", record.body)
                for record in self.of_type(kind)]
