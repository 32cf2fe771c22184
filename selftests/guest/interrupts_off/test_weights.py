# SPDX-License-Identifier: GPL-2.0
"""Time with interrupts off has the share that the module measured, and reports explain it."""
import re

import pytest

from selftests.support.paths import HOST_BIN
from selftests.support.readers import run_reader, share

PARTS = ("off_long", "off_short", "ordinary")


def microseconds(recording):
    return dict(zip((*PARTS, "handler"), map(int, recording.output.split(","))))


def kallsyms(recording):
    return f"--kallsyms={recording.path.with_suffix('.kallsyms')}"


def notice(recording):
    report = run_reader(HOST_BIN / "opreport", "-l", f"--input={recording.path}",
                        kallsyms(recording))
    (line,) = re.findall("Late samples: .*", report)
    assert "interrupts off or in a handler" in line
    return line


@pytest.mark.parametrize("name", ["few", "brief", "long", "merged", "graphs"])
def test_each_function_has_its_true_share(guest, name):
    recording = guest.recording(name)
    spent = microseconds(recording)
    truth = {part: 100 * spent[part] / sum(spent.values()) for part in PARTS}
    rows = [row for row in recording.opreport_rows(kallsyms(recording)) if row.symbol in PARTS]
    shares = {part: share(rows, part) for part in PARTS}
    print(name, truth, shares)
    assert truth == pytest.approx({"off_long": 25, "off_short": 5, "ordinary": 70}, abs=1)
    assert shares == pytest.approx(truth, abs=3)
    assert re.search(r"came back on: off_long [\d.]+%, off_short [\d.]+%", notice(recording))
    assert "ordinary" not in notice(recording)


@pytest.mark.parametrize("name", ["few", "merged"])
def test_perf_gives_the_same_total(guest, name):
    recording = guest.recording(name)
    assert (sum(row.period for row in recording.perf_rows())
            == sum(row.period for row in recording.opreport_rows()))


def test_a_long_section_takes_bounded_room(guest):
    samples = guest.recording("long").stream.samples
    heaviest = max(samples, key=lambda sample: sample.period)
    assert heaviest.period > 100 * heaviest.event.period
    assert sum(0 <= heaviest.time - sample.time < 1000 for sample in samples) == 1 + 16384 // 48


def test_user_code_gets_none_of_that_time(guest):
    assert not any(sample.late for sample in guest.recording("user").stream.samples)


def test_a_busy_handler_is_not_taken_for_idle_time(guest):
    recording = guest.recording("handler")
    samples = recording.stream.samples
    late = sum(sample.period for sample in samples if sample.late and not sample.pid)
    assert late == pytest.approx(1000 * microseconds(recording)["handler"], rel=0.1)
    total = sum(row.period for row in recording.opreport_rows())
    assert float(re.search(r"([\d.]+)%", notice(recording))[1]) >= 100 * late / total - 0.1
