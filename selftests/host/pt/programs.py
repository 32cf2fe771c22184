# SPDX-License-Identifier: GPL-2.0
"""Builds the programs to trace, and lists their instructions and the addresses that they ran."""
import collections
import functools
import itertools
import re
import tempfile
from pathlib import Path

from selftests.vm.host import call

HERE = Path(__file__).parent
OTHER, CALL, CONDITIONAL, RETURN, SYSCALL = range(5)
PREFIXES = {"bnd", "notrack", "rep", "repz", "addr32"}

Instruction = collections.namedtuple("Instruction", "kind indirect end mnemonic symbol")


def classify(text):
    mnemonic, *operands = itertools.dropwhile(PREFIXES.__contains__, text.split() + ["-"])
    kind = {"call": CALL, "ret": RETURN, "syscall": SYSCALL, "jmp": OTHER}.get(
        mnemonic, CONDITIONAL if mnemonic.startswith(("j", "loop")) else OTHER)
    return kind, mnemonic in ("call", "jmp") and operands[0].startswith("*"), mnemonic


class Program:
    """A program's instructions, from objdump. `wanted` limits them to those addresses."""

    def __init__(self, path, load_address=None, wanted=None):
        headers = call("readelf", "-lnW", path)
        lowest = int(re.search(r"LOAD +\w+ (\w+)", headers)[1], 16)
        self.path, self.load_address = path, load_address or lowest
        self.bias = self.load_address - lowest
        self.build_id = re.search(r"Build ID: (\w+)", headers)[1]
        self.instructions, self.symbols = {}, {}
        for line in call("objdump", "-dw", path).splitlines():
            fields = line.split("\t")
            if len(fields) == 3:
                self._add(*fields, wanted)
            elif line.endswith(">:"):
                self._symbol = line[line.index("<") + 1:-2]
                self.symbols[self._symbol] = int(line.split()[0], 16) + self.bias

    def _add(self, address, code, text, wanted):
        ip = int(address.strip(" :"), 16) + self.bias
        if wanted is None or ip in wanted:
            kind, indirect, mnemonic = classify(text)
            self.instructions[ip] = Instruction(kind, indirect, ip + len(code.split()),
                                                mnemonic, self._symbol)


@functools.cache
def scratch():
    return tempfile.TemporaryDirectory(prefix="optrace-")


def build(source, *flags):
    path = Path(scratch().name).resolve() / Path(source).stem
    call("gcc", "-g", "-Wl,--build-id", *flags, "-o", path, HERE / source)
    return path


@functools.cache
def stepped():
    """Single-step threads.c. Return the program, and the addresses that each tid ran."""
    path = build("threads.c", "-static-pie", "-pthread")
    load, *lines = call(build("step.c"), path).splitlines()
    stops = collections.defaultdict(list)
    for tid, address in map(str.split, lines):
        stops[int(tid)].append(int(address, 16))
    # Drop repeated addresses: a step stops there for each repeat of a string instruction, and twice
    # in clone.
    runs = {tid: [ip for ip, _ in itertools.groupby(ips)] for tid, ips in stops.items()}
    wanted = set().union(*runs.values())
    return Program(path, int(re.match(r"load (\w+)", load)[1], 16), wanted), runs


@functools.cache
def loop():
    """Return the program loop.S, and the addresses of one turn of its loop."""
    program = Program(build("loop.S", "-static", "-nostdlib"))
    start, leaf = ([ip for ip, instruction in program.instructions.items()
                    if instruction.symbol == name] for name in ("_start", "leaf"))
    return program, start[:3] + leaf + start[3:-1]
