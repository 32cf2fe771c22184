# SPDX-License-Identifier: GPL-2.0
"""--time and comm: choose samples by when they were taken, and by the thread's name."""
import json
import random
import re
import struct
import subprocess

import pytest

from selftests.host.helpers.named import PID, Named
from selftests.host.helpers.programs import BIAS, Program
from selftests.host.helpers.reporting import Report, opreport
from selftests.host.helpers.synthetic import Recording, padded
from selftests.support.paths import HOST_BIN
from selftests.vm.host import call

SECOND = 10**9
BOOTED = 500 * SECOND
# 2024-12-31 23:59:58 UTC, so that the recordings run into a new day and a new year.
WALL = 1735689598 * SECOND


@pytest.fixture(autouse=True)
def in_utc(monkeypatch):
    monkeypatch.setenv("TZ", "UTC")


def note_clock(recording, wall, time):
    recording.add(80, struct.pack("<QIIQQ", 29, 1, 1, wall, time))


def phases(wall=WALL):
    """Ten samples a second: two seconds of parse, then three of render."""
    recording = Named()
    if wall:
        note_clock(recording, wall, BOOTED)
    for tenth in range(50):
        recording.stack(1, "main", "parse" if tenth < 20 else "render",
                        time=BOOTED + tenth * SECOND // 10)
    return recording


def run(*command, data=None):
    return subprocess.run([HOST_BIN / command[0], *command[1:]], input=data, capture_output=True,
                          text=True)


@pytest.mark.parametrize("edge", [
    "2", " 2.0s ", "2000ms", "00:00", "0:00:00.0", "2025-01-01T00:00:00", "2025-01-01 00:00",
    "2025-01-01T01:00:00+01:00", "2025-01-01 00:00:00.000 +0000", "2025-01-01T00:00:00Z",
    "16:00:00-0800", "Jan  1 00:00:00", "@1735689600"])
def test_each_phase_alone(tmp_path, edge):
    source = phases().save(tmp_path)
    assert Report(source, f"--time=,{edge}").by("symbol") == {"parse": 20}
    assert Report(source, f"--time={edge},").by("symbol") == {"render": 30}


def test_clock_times_are_local_and_cross_midnight(tmp_path, monkeypatch):
    source = phases().save(tmp_path)
    assert Report(source, "--time=23:59:59.5,00:00:00.3").by("symbol") == {"parse": 5, "render": 3}
    monkeypatch.setenv("TZ", "CET-1")
    assert Report(source, "--time=01:00,").by("symbol") == {"render": 30}


def test_the_parts_add_up_to_the_whole(tmp_path):
    source = phases().save(tmp_path)
    edges = ["", *sorted(f"{n / 10:.1f}" for n in random.Random(1).sample(range(1, 50), 9)), ""]
    parts = [Report(source, f"--time={start},{end}").by("app")["app"]
             for start, end in zip(edges, edges[1:])]
    assert sum(parts) == 50 and len(parts) == 10


def test_seconds_count_from_the_first_sample_even_if_it_is_not_selected(tmp_path):
    recording = Named().stack(1, "early", cpu=1, time=BOOTED)
    for second in (1, 2):
        recording.stack(1, f"at{second}", time=BOOTED + second * SECOND)
    assert Report(recording.save(tmp_path), "cpu:0", "--time=2,").by("symbol") == {"at2": 1}


def test_reports_say_what_the_span_left_out(tmp_path):
    source = phases().save(tmp_path)
    whole = "0 to 4.900 s (2024-12-31 23:59:58.000 +0000 to 2025-01-01 00:00:02.900 +0000)"
    assert f"Time: {whole}\n" in opreport(source).stdout
    notice = f"Only the span 1,2 of {whole}: 10 of 50 samples."
    assert notice in opreport(source, "--time=1,2").stdout
    assert notice in Report(source, "--time=1,2").warnings


def test_a_step_of_the_wall_clock(tmp_path):
    recording = phases(wall=10 * SECOND)
    note_clock(recording, WALL, BOOTED + 2 * SECOND)
    source = recording.save(tmp_path)
    assert Report(source, "--time=1970-01-01 00:00:11,@100").by("symbol") == {"parse": 10}
    assert Report(source, "--time=23:59:58,23:59:59").by("symbol")["render"] == 10
    assert Report(source, "--time=,2").by("symbol") == {"parse": 20}


def exported_times_of_day(folder, *arguments):
    """Return the times that perf prints for the samples of --format=perf, and our warnings."""
    result = opreport("--format=perf", "-o", folder / "out.data", *arguments)
    assert result.returncode == 0, result.stderr
    listed = call("perf", "script", "--force", "--fields=tod", "-i", folder / "out.data")
    return re.findall(r"\S+ \S+", listed), result.stderr


def test_an_export_carries_the_wall_clock(tmp_path):
    times, warnings = exported_times_of_day(tmp_path, phases().save(tmp_path), "--time=1.9,2.1")
    assert times == ["2024-12-31 23:59:59.900000", "2025-01-01 00:00:00.000000"]
    assert "wall clock" not in warnings
    assert Report(f"--input={tmp_path}/out.data", "--time=00:00,").by("app") == {"app": 1}


def test_an_export_says_that_it_cannot_follow_a_step(tmp_path):
    recording = phases(wall=10 * SECOND)
    note_clock(recording, WALL, BOOTED + 2 * SECOND)
    source = recording.save(tmp_path)
    times, warnings = exported_times_of_day(tmp_path, source)
    assert times[0] == "1970-01-01 00:00:10.000000" and "wrong time of day: 30." in warnings
    times, warnings = exported_times_of_day(tmp_path, source, "--time=2,")
    assert times[0] == "2024-12-31 23:59:58.000000" and "wall clock" not in warnings


def test_an_export_makes_up_no_wall_clock(tmp_path):
    opreport("--format=perf", "-o", tmp_path / "out.data", phases(wall=None).save(tmp_path))
    result = opreport(f"--input={tmp_path}/out.data", "--time=00:00,")
    assert "does not note the wall clock" in result.stderr


def test_a_stream_from_after_a_reboot_follows_the_first():
    data = b""
    for app, booted in (("first", BOOTED), ("second", SECOND)):
        recording = Named(app)
        for second in range(3):
            recording.stack(1, "main", time=booted + second * SECOND)
        data += recording.data
    assert Report("--time=2.5,", data=data).by("app") == {"second": 2}


def test_two_spans_can_be_compared(tmp_path):
    rows = Report(phases().save(tmp_path), "{", "time:,2", "}", "{", "time:2,", "}").rows
    assert [(row["symbol"], row["old_samples"], row["samples"]) for row in rows] == [
        ("render", "0", "30"), ("parse", "20", "0")]


@pytest.mark.parametrize("span, status, cause", [
    ("9,10", 1, "spans 0 to 4.900 s (2024-12-31 23:59:58.000 +0000 to 2025-01-01 00:00:02.900"),
    ("13:00,14:00", 1, "spans 0 to 4.900 s"), ("9999-01-01T00:00,", 1, "spans 0 to"),
    ("3", 2, "START,END"), ("1,5,2,5", 2, "START,END"), ("3,1", 2, "not a length"),
    ("-1,", 2, "'-1'"), ("noon,", 2, "'noon'"), ("25:00,", 2, "'25:00'"),
    ("9" * 30 + ",", 2, "not a time")])
def test_bad_spans(tmp_path, span, status, cause):
    result = opreport(phases().save(tmp_path), f"--time={span}")
    assert (result.returncode, result.stdout) == (status, "") and cause in result.stderr


def test_recordings_that_lack_a_clock(tmp_path):
    result = opreport(phases(wall=None).save(tmp_path), "--time=00:00,")
    assert result.returncode == 1 and "does not note the wall clock" in result.stderr
    result = opreport("--time=0,1", data=Named().stack(2, "main", time=0).data)
    assert result.returncode == 1 and "holds no times" in result.stderr


def name_thread(recording, tid, name):
    recording.side_band(3, recording.pack("II", PID, tid) + padded(name))


@pytest.mark.parametrize("pattern, samples", [
    ("app", 1), ("worker-*", 2 + 4), ("worker-1,app", 1 + 2), ("renamed", 8),
    ("a_very_long_name_of_a_thread", 16)])
def test_threads_by_their_name_at_the_time(tmp_path, pattern, samples):
    recording = Named().stack(1, "main")
    for count, tid, name in [(2, 6, "worker-1"), (4, 7, "worker-2"), (8, 6, "renamed"),
                             (16, 8, "a_very_long_nam")]:
        name_thread(recording, tid, name)
        recording.stack(count, "main", tid=tid)
    source, operand = recording.save(tmp_path), f"comm:{pattern}"
    assert Report(source, operand).by("symbol") == {"main": samples}
    assert run("optrace", "dump", "samples", source, operand).stdout.count("main+") == samples
    threads = json.loads(run("optrace", "dump", "info", "--json", source, operand).stdout)
    assert sum(thread["threadStats"]["samples"] for thread in threads) == samples


@pytest.mark.parametrize("command", ["opreport", "opannotate -s", "oparchive -l",
                                     "optrace dump samples", "optrace dump info"])
def test_every_command_refuses_what_selects_nothing(tmp_path, command):
    source = phases().save(tmp_path)
    result = run(*command.split(), source, "--time=60,")
    assert result.returncode == 1 and "spans 0 to 4.900 s" in result.stderr
    result = run(*command.split(), source, "comm:nobody")
    assert result.returncode == 1 and "matches" in result.stderr


def test_a_span_in_the_other_commands(tmp_path):
    program = Program(tmp_path / "app")
    recording = program.recording()
    for second, name in enumerate(["heavy", "heavy", "main"]):
        recording.sample(5, BIAS + program.address[name], time=BOOTED + second * SECOND)
    (tmp_path / "in.data").write_bytes(recording.data)
    options = [f"--input={tmp_path}/in.data", "--time=2,"]
    assert re.findall(r"(\w+) total", run("opannotate", "-a", *options).stdout) == ["main"]
    assert re.findall(r"(\w+)\+", run("optrace", "dump", "samples", *options).stdout) == ["main"]
    info = json.loads(run("optrace", "dump", "info", "--json", *options).stdout)
    assert info["threadStats"]["samples"] == 1


@pytest.mark.parametrize("layout", ["  {}-71  [001] d..1. {}: ", "  {} 71 [001] {}: portio:"])
def test_port_accesses(layout):
    trace = "".join(
        f"{layout.format(name, time)}portio_read: port=0x{port:04x} value=0x00 f+0x1/0x9\n"
        for name, time, port in [("udevd", "7.100000", 1), ("kworker/0:1", "7.600000", 2),
                                 ("my app-2", "8.100000", 3)])
    for operand, ports in [("--time=0.5,1", [2]), ("--time=1,", [3]), ("comm:kworker/*", [2]),
                           ("comm:my app-2,udevd", [1, 3])]:
        text = run("optrace", "ports", operand, data=trace).stdout
        assert sorted({int(port) for port in re.findall(r"0x000(\d)", text)}) == ports, text


def test_events_by_their_portable_names():
    recording = Recording()
    attr = recording.pack("IIQQQQQ", 0, 96, 1, 1000, recording.fields, 0, 1 << 18)
    recording.add(64, attr.ljust(96, b"\0") + recording.pack("Q", 2))
    recording.add(78, recording.pack("QQ", 2, 2) + padded("INST_RETIRED"))
    recording.add(78, recording.pack("QQ", 2, 1) + padded("CPU_CLK_UNHALTED"))
    recording.note("event=1 0x3c 0x0")
    recording.note("event=2 0xc0 0x0")
    recording.sample(5, 0)
    recording.sample(5, 0, event=2)
    for portable, own in (("instructions", "INST_RETIRED"), ("CPU_CYCLES", "CPU_CLK_UNHALTED")):
        assert Report(f"event:{portable}", data=recording.data).by("event") == {own: 1}
