# SPDX-License-Identifier: GPL-2.0
"""Runs the commands of moving.rst: those that record in one guest, and the reports on the host."""
import json
import os
import re
import shutil
import statistics

import pytest

from selftests.install import pages
from selftests.support.paths import HOST_BIN, ROOT, SELFTESTS
from selftests.support.stream import Stream
from selftests.vm.host import call

RECORDING = "oprofile_data/samples/current/perf.data"
# The program has the same path in the guest as on the host, so the reports need no --root.
# The real kallsyms would take the emulator seconds for each recording.
PREPARE = """mkdir -p {folder}; cp split {folder}
head -n 50 /proc/kallsyms >/tmp/kallsyms; mount -o bind /tmp/kallsyms /proc/kallsyms
perf record -qN -e cpu-clock -c 100000 -o perf.data {folder}/split 20
"""
# Each row of the page's tables, with what its result must show.
RECORDED = {
    "operf CMD": lambda stream: len({sample.pid for sample in stream.samples}) == 1,
    "operf -a CMD": lambda stream: len({sample.pid for sample in stream.samples}) > 1,
    "operf -p PID": lambda stream: any(sample.user for sample in stream.samples),
    "operf -e CPU_CYCLES:500000:0:0:1 CMD":
        lambda stream: {(s.user, s.period) for s in stream.samples} == {(True, 500000)},
    "operf -F 5000 CMD": lambda stream: median_interval(stream) == pytest.approx(200000, rel=0.1),
    "operf -e r013c CMD": lambda stream: [event.config for event in stream.events] == [0x13c],
}
REPORTED = {
    "opreport -l": r"symbol name\n.* heavy\n.* light\n",
    "opreport -c": r"main\n.*heavy",
    "opreport --root=DIR": r"\d+ +\d+\.\d+ split",
    "opannotate -a -i NAME": r"<heavy>(?s:.*)\n +\d+ +\d+\.\d+ +:",
    "opreport { input:OLD } { input:NEW }": r"diff %(?s:.*)split",
    "optrace dump samples": r"heavy.*\n.* main",
}


def median_interval(stream):
    return statistics.median(b.time - a.time for a, b in zip(stream.samples, stream.samples[1:]))


def filled_in(line, **words):
    return re.sub(rf"\b({'|'.join(words)})\b", lambda match: str(words[match[1]]), line)


def on_host(folder, line, **words):
    return call("sh", "-ec", filled_in(line, **words) if words else line, cwd=folder,
                PATH=f"{HOST_BIN}:{os.environ['PATH']}", PERF_CONFIG=os.devnull)


def folder_of(results, line):
    return results / str(pages.commands("moving-record").index(line))


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("moving")
    call("gcc", "-O2", "-g", "-static", "-fno-omit-frame-pointer", "-D_GNU_SOURCE", f"-I{ROOT}",
         "-o", folder / "split", SELFTESTS / "workloads/split.c")
    lines = []
    for number, line in enumerate(pages.commands("moving-record")):
        # The background process is the one that -p names, and that only -a includes besides.
        lines.append(f"mkdir {number}; cd {number}; {folder}/split 500 & {line} >output; "
                     "kill $! 2>/dev/null || true; cd ..")
    script = filled_in("\n".join(lines + pages.commands("moving-sessions")),
                       CMD=f"{folder}/split 20", PID="$!", DIR="sessions")
    call(SELFTESTS / "vm/run", "--target=x86_64-intel", "--icount=1", "--with-perf",
         f"--dir={folder}", "--", "sh", "-ec", PREPARE.format(folder=folder) + script)
    shutil.copytree(folder_of(folder, "operf -g --unwind=stack CMD") / "oprofile_data",
                    folder / "oprofile_data")
    return folder


@pytest.mark.parametrize("line", RECORDED)
def test_a_recording_has_what_was_asked_for(results, line):
    assert RECORDED[line](Stream(folder_of(results, line) / RECORDING))


@pytest.mark.parametrize("options, callers", [("-g --unwind=fp", ";__libc_start_call_main(;main)?"),
                                              ("-g --unwind=stack", ";__libc_start_call_main;main"),
                                              ("-g", ";__libc_start_call_main;main")])
def test_a_call_graph_has_callers(results, options, callers):
    """heavy() sets up no frame, so a walk of the frame pointers may skip its direct caller."""
    folder = folder_of(results, f"operf {options} CMD")
    assert re.search(f"{callers};heavy ", on_host(folder, "opreport --format=folded"))


def test_the_events_are_listed(results):
    assert "CPU_CLK_UNHALTED" in (folder_of(results, "ophelp") / "output").read_text()


@pytest.mark.parametrize("line", pages.commands("moving-report"))
def test_a_report_shows_the_program(results, line, tmp_path):
    report = on_host(results, line, DIR=tmp_path, NAME="heavy", NEW=RECORDING,
                     OLD=folder_of(results, "operf CMD") / RECORDING)
    if line.startswith("oparchive"):
        assert "heavy" in on_host(tmp_path, "opreport -l archive:.")
    else:
        assert re.search(REPORTED[line], report), report


@pytest.mark.parametrize("line", pages.commands("moving-exchange"))
def test_perf_and_opreport_read_each_other(results, line):
    assert "heavy" in on_host(results, line)


def test_two_sessions_add_up(results):
    both, separated, as_json = (on_host(results, line, DIR="sessions")
                                for line in pages.commands("moving-session-reports"))
    samples = [sample for path in results.glob("sessions/samples/*/perf.data")
               for sample in Stream(path).samples]
    assert len(list(results.glob("sessions/samples/*/perf.data"))) == 2
    assert sum(map(int, re.findall(r"^ *(\d+) +\d+\.\d+ ", both, re.M))) == len(samples)
    assert re.search(r"\b(tgid|pid):", separated)
    assert "split" in json.dumps(json.loads(as_json))
