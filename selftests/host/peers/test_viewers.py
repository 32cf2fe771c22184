# SPDX-License-Identifier: GPL-2.0
"""perf, hotspot's parser and samply read --format=perf, and find our samples and our stacks.

The recordings are the pinned ones of format 1, made on ARM. Only user frames are compared,
since the viewers lack the guest's kernel.
"""
import json
import re
import struct
from collections import Counter
from pathlib import Path

import pytest

from selftests.host.helpers.reporting import OPREPORT
from selftests.support import samply
from selftests.support.paths import SELFTESTS
from selftests.support.readers import run_reader
from selftests.vm.host import call

PERFPARSER = "/usr/lib/x86_64-linux-gnu/libexec/hotspot-perfparser"
# The kinds of message in perfparser's output that hold stacks.
LOCATION, SYMBOL, STRING, SAMPLE = 3, 4, 5, 13


def add_wall_clock(path):
    """Format 1 has no CLOCK_DATA record, and the viewers must read an export that has one."""
    data = path.read_bytes()
    record = struct.pack("<IHHQIIQQ", 80, 0, 40, 29, 1, 1, 1735689600 * 10**9, 0)
    path.write_bytes(data[:16] + record + data[16:])


class Export:
    def __init__(self, folder, session):
        call("tar", "-xf", SELFTESTS / "released/format-1/recordings.tar.gz", cwd=folder)
        if session == "stack-copy-arm":
            add_wall_clock(folder / session / "samples/current/perf.data")
        source = f"--session-dir={folder / session}", f"--root={folder / 'root'}"
        self.path = folder / "exported.data"
        call(OPREPORT, *source, "--format=perf", "-o", self.path)
        lines = call(OPREPORT, *source, "--format=folded").splitlines()
        self.program = folder / "root/mnt/host" / lines[0].split(";")[0]
        self.functions = {
            name: range(int(start, 16) & ~1, (int(start, 16) & ~1) + int(size, 16))
            for start, size, name in re.findall(r"(\w+) (\w+) [tT] (\w+)",
                                                call("nm", "-S", self.program))}
        self.stacks = Counter()
        for line in lines:
            frames, count = line.rsplit(" ", 1)
            self.stacks[self.user_part(reversed(frames.split(";")[1:]))] += int(count)
        assert max(map(len, self.stacks)) >= 5

    def user_part(self, names):
        return tuple(name for name in names if name in self.functions)

    def count(self, stacks):
        return Counter(map(self.user_part, stacks))


@pytest.fixture(scope="module", params=["stack-copy-arm", "frame-pointer-arm", "aggregated"])
def export(request, tmp_path_factory):
    return Export(tmp_path_factory.mktemp("export"), request.param)


def test_perf(export):
    script = run_reader("perf", "script", "--force", "--no-inline", "--fields=ip,sym",
                        f"--input={export.path}")
    samples = script.strip("\n").split("\n\n")
    stacks = [re.findall(r"^\s+\w+ (\S+)", sample, re.M) for sample in samples]
    assert export.count(stacks) == export.stacks


def perfparser_messages(path):
    """Its output is Qt's serialisation: big-endian messages, each after a little-endian size."""
    data = Path(path).read_bytes()
    at = len("QPERFSTREAM\0") + 4
    while at < len(data):
        size, = struct.unpack_from("<I", data, at)
        yield data[at + 4], data[at + 5:at + 4 + size]
        at += 4 + size


def test_perfparser(export, tmp_path):
    call(PERFPARSER, "--input", export.path, "--output", tmp_path / "parsed")
    strings, symbols, parents, stacks = {}, {}, {}, []

    def outermost_function(location):
        while parents[location] >= 0:
            location = parents[location]
        return strings.get(symbols.get(location))

    for kind, body in perfparser_messages(tmp_path / "parsed"):
        number, = struct.unpack_from(">i", body)
        if kind == STRING:
            strings[number] = body[8:].decode()
        elif kind == SYMBOL:
            symbols[number], = struct.unpack_from(">i", body, 4)
        elif kind == LOCATION:
            parents[number], = struct.unpack_from(">i", body, 28)
        elif kind == SAMPLE:
            depth, = struct.unpack_from(">I", body, 20)
            stacks.append([*map(outermost_function, struct.unpack_from(f">{depth}i", body, 24))])
    assert export.count(stacks) == export.stacks


def test_samply(export, tmp_path):
    program = samply.find_samply() or pytest.skip(samply.MISSING)
    call(program, "import", "--save-only", "--output", tmp_path / "out.json", export.path)
    # samply leaves naming to its viewer. Its addresses count from the first segment.
    base = int(re.search(r"LOAD +\w+ (\w+)", call("readelf", "-lW", export.program))[1], 16)
    stacks = []
    for thread in json.loads((tmp_path / "out.json").read_text())["threads"]:
        table = thread["stackTable"]
        for node in thread["samples"]["stack"]:
            stacks.append([])
            while node is not None:
                address = base + thread["frameTable"]["address"][table["frame"][node]]
                stacks[-1] += [name for name, extent in export.functions.items()
                               if address in extent]
                node = table["prefix"][node]
    assert export.count(stacks) == export.stacks
