# SPDX-License-Identifier: GPL-2.0
"""Seeds for the bundle fuzzer: each kind of trace bundle, with traces of loop.S."""
import json
from collections.abc import Iterator
from pathlib import Path

from selftests.fuzz.seeds import joined
from selftests.host.pt import programs
from selftests.host.pt.bundles import OTHER_PID, Bundle, looping, switch, tsc_at
from selftests.host.pt.encoder import Trace


def eventful_trace() -> bytes:
    program, turn = programs.loop()
    trace = Trace(program, padding=3, compress_returns=False)
    for time in (30, 60):
        trace.psb(turn[0], tsc_at(time))
        trace.run(turn * 2, 0, len(turn))
    trace.overflow(turn[0])
    trace.interrupt(turn[0])
    trace.idle(tsc_at(200))
    trace.enable(program.symbols["spin"])
    return trace.finish()


def bundle(folder: Path) -> Iterator[bytes]:
    made = Bundle(folder, programs.loop()[0])
    files = [
        looping(3, tsc_at(20)).finish() + looping(1, tsc_at(320)).finish(),
        switch("in", 7, 10) + switch("out", 7, 100) + switch("in", OTHER_PID, 110, OTHER_PID) +
        switch("in", 8, 300),
        eventful_trace(),
        switch("out", 8, 90) + switch("out", 7, 150) + switch("in", 7, 160)]

    def seed(encoding: str = "utf-8", **changes: object) -> bytes:
        text = json.dumps(made.description | changes, separators=(",", ":"))
        return joined(text.encode(encoding), *files)

    made.add_thread(0, files[0]).add_thread(1, files[2])
    yield seed()
    yield seed("utf-16")
    made.process["threads"] = [{"tid": 7}]
    made.add_cpu(0, files[0], []).add_cpu(1, files[2], [])
    yield seed()
    yield seed(processes=None, kernel={"file": "copy", "loadAddress": "0x400000"})
    made.process["modules"] += [{"systemPath": "[vdso]", "loadAddress": "4096"},
                                {"systemPath": "/copy", "loadAddress": 0x401004}]
    yield seed()
