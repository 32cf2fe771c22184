# SPDX-License-Identifier: GPL-2.0
"""Writes Intel PT bundles, per thread and per CPU, with the items that each must decode to."""
import json
import random
import shutil
import struct
from pathlib import Path

from selftests.host.pt import programs
from selftests.host.pt.encoder import BITS_IN_TNT_64, Trace

PID, OTHER_PID = 4000000, 4000001
CPU_CHANGED = "CPU core changed"
# timeZero is too large for an int64, and for a double to hold exactly.
CLOCK = {"timeMult": 1076264588, "timeShift": 31, "timeZero": 18433473881008870804}
FIRST_NANOSECOND = 7_000_000_000_000_000


def tsc_at(nanoseconds):
    whole, rest = divmod((FIRST_NANOSECOND + nanoseconds - CLOCK["timeZero"]) % 2**64,
                         CLOCK["timeMult"])
    return (whole << CLOCK["timeShift"]) + (rest << CLOCK["timeShift"]) // CLOCK["timeMult"]


def switch(direction, tid, nanoseconds, pid=PID):
    return struct.pack("<IHHIIIIQ", 15, (direction == "out") << 13, 32, 0, 0, pid, tid,
                       FIRST_NANOSECOND + nanoseconds)


class Bundle:
    def __init__(self, folder: Path, program: programs.Program) -> None:
        folder.mkdir(exist_ok=True)
        shutil.copy(program.path, folder / "copy")
        self.folder, self.path, self.program = folder, folder / "trace.json", program
        self.expected = {}
        self.module = {"systemPath": f"/nowhere/{program.path.name}", "file": "copy",
                       "loadAddress": program.load_address,
                       "uuid": f"{program.build_id[:8]}-{program.build_id[8:]}".upper()}
        self.process = {"pid": PID, "triple": "x86_64-unknown-linux", "threads": [],
                        "modules": [self.module]}
        self.description = {
            "type": "intel-pt", "processes": [self.process],
            "cpuInfo": {"vendor": "GenuineIntel", "family": 6, "model": 85, "stepping": 4}}

    def add_thread(self, tid: int, data: bytes) -> "Bundle":
        (self.folder / f"{tid}.pt").write_bytes(data)
        self.process["threads"].append({"tid": tid, "iptTrace": f"{tid}.pt"})
        return self.write()

    def add_cpu(self, number, data, switches):
        (self.folder / f"{number}.pt").write_bytes(data)
        (self.folder / f"{number}.switches").write_bytes(b"".join(switches))
        self.description["tscPerfZeroConversion"] = dict(CLOCK)
        self.description.setdefault("cpus", []).append(
            {"id": number, "iptTrace": f"{number}.pt", "contextSwitchTrace": f"{number}.switches"})
        return self.write()

    def write(self):
        self.path.write_text(json.dumps(self.description, indent=2))
        return self

    def addresses(self, tid):
        return [item for item in self.expected[tid] if isinstance(item, int)]


def pieces(ips, chance, longest):
    start = 0
    while start < len(ips):
        stop = min(start + chance.randint(1, longest), len(ips))
        yield start, stop
        start = stop


def needs_packet(instruction):
    return instruction.indirect or instruction.kind not in (programs.OTHER, programs.CALL)


def beside_packet(program, ips, index, resumed):
    """Return whether ips[index] is a branch, or no packet has come since tracing was enabled.

    Tracing was last enabled at index `resumed`, after an interrupt, or after a later system call.
    """
    this = program.instructions[ips[index]]
    earlier = (program.instructions[ips[back]] for back in reversed(range(resumed, index)))
    last = next(filter(needs_packet, earlier), None)
    return (needs_packet(this) or this.kind == programs.CALL
            or not last or last.kind == programs.SYSCALL)


def per_thread(folder, psb_before_branches=True):
    """Write a trace for each thread, each in another encoding, with random PSBs and interrupts."""
    program, runs = programs.stepped()
    bundle, chance = Bundle(folder, program), random.Random(1)
    styles = [{"padding": 0xf38}, {"compress_returns": False}, {"bits_in_tnt": BITS_IN_TNT_64}]
    for (tid, ips), style in zip(runs.items(), styles, strict=True):
        trace, resumed = Trace(program, **style), 0
        for start, stop in pieces(ips, chance, 400):
            if chance.random() < 0.3:
                trace.interrupt(ips[start])
                resumed = start
            allowed = psb_before_branches or not beside_packet(program, ips, start, resumed)
            if not start or (allowed and chance.random() < 0.7):
                trace.psb(ips[start])
            trace.run(ips, start, stop)
        assert (trace.compressed_returns > 50) == trace.compress_returns
        bundle.add_thread(tid, trace.finish()).expected[tid] = trace.expected
    return bundle


class Cpu:
    def __init__(self, program, psb_before_branches):
        self.psb_before_branches = psb_before_branches
        self.trace, self.switches, self.blocks = Trace(program, padding=100), [], 0

    def execute(self, ips, span, time, tid, pid=PID):
        """Run a thread for two blocks, between two context switches. Return the blocks' items."""
        start, stop = span
        middle = (start + stop) // 2
        while (middle > start and not self.psb_before_branches
               and beside_packet(self.trace.program, ips, middle, start)):
            middle -= 1
        self.trace.expected = []
        self.switches += [switch("in", tid, time, pid), switch("out", tid, time + 90, pid)]
        for first, last, delay in ((start, middle, 10), (middle, stop, 50)):
            self.trace.psb(ips[first], tsc_at(time + delay))
            self.trace.run(ips, first, last)
            self.blocks += 1
        self.trace.interrupt(ips[stop % len(ips)])
        return self.trace.expected


def per_cpu(folder, psb_before_branches=True):
    """Write a trace for each CPU. Our threads move between 3 and 5; another process also uses 8."""
    program, runs = programs.stepped()
    bundle, chance = Bundle(folder, program), random.Random(2)
    cpus = {number: Cpu(program, psb_before_branches) for number in (3, 5, 8)}
    waiting = {tid: list(pieces(ips, chance, 1500)) for tid, ips in runs.items()}
    bundle.executions = {tid: len(spans) for tid, spans in waiting.items()}
    # List only one thread. The decoder must find the others in the context switches.
    bundle.process["threads"].append({"tid": min(runs)})
    bundle.cpu_changes = {tid: [] for tid in runs}
    time = 0
    while waiting:
        tid, number = chance.choice(sorted(waiting)), chance.choice((3, 5))
        items = bundle.expected.setdefault(tid, [])
        if bundle.cpu_changes[tid][-1:] != [number]:
            bundle.cpu_changes[tid].append(number)
            items.append(CPU_CHANGED)
        items += cpus[number].execute(runs[tid], waiting[tid].pop(0), time, tid)
        if not waiting[tid]:
            del waiting[tid]
        cpus[chance.choice((3, 5, 8)) if time else 8].execute(
            runs[tid], (0, 200), time + 100, OTHER_PID, OTHER_PID)
        time += 200
    cpus[3].trace.psb(None, tsc_at(time))
    bundle.blocks = sum(cpu.blocks for cpu in cpus.values()) + 1
    for number, cpu in cpus.items():
        bundle.add_cpu(number, cpu.trace.finish(), cpu.switches)
    return bundle


def looping(turns: int, tsc: int | None = None, psb: bool = True) -> Trace:
    """Return one block of trace that runs loop.S, and ends with an interrupt."""
    program, turn = programs.loop()
    trace = Trace(program)
    if psb:
        trace.psb(None, tsc)
    trace.run(turn * turns + turn[:1], 0, len(turn) * turns)
    trace.interrupt(turn[0])
    return trace
