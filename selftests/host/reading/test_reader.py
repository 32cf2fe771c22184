# SPDX-License-Identifier: GPL-2.0
"""Every good recording is read in full, and a bad one gets an error that says what is wrong."""
import random

import pytest

from selftests.host.helpers.public import PUBLIC, manifest_rows, needs_public
from selftests.host.helpers.reporting import Report, opreport
from selftests.host.helpers.synthetic import CHAIN, PERIOD, WEIGHT, Recording
from selftests.host.helpers.tracing import optrace


def manifest():
    # For a group of counters, expect the sums of the counter values, as perf reports them, and not
    # those of the period field.
    return [pytest.param(row[0], row[8 if "READ group" in row[7] else 9], id=row[0])
            for row in manifest_rows()]


def three_samples(**options):
    recording = Recording(**options)
    recording.mmap(5, 0x1000, 0x1000, "/no/app")
    for _ in range(3):
        recording.sample(5, 0x1800)
    return recording


@needs_public
@pytest.mark.parametrize("name, truth", manifest())
def test_public_recording(name, truth):
    report = Report("--input", PUBLIC / name)
    periods = report.by("event", value="period")
    assert sorted([count, periods[event]] for event, count in report.by("event").items()) == sorted(
        [int(number) for number in event.replace("=", ":").split(":")[-2:]]
        for event in truth.split(";") if truth != "no samples")
    assert Report(data=(PUBLIC / name).read_bytes()).rows == report.rows


@needs_public
def test_embedded_symbols():
    old = Report("--input", PUBLIC / "simpleperf-perf_with_symbols.data")
    assert "t2 func2(int, int)" in old.by("image", "symbol")
    new = Report("--input", PUBLIC / "simpleperf-perf_with_add_counter.data")
    assert new.by("event", "symbol", value="period")["instructions _dl_addr"] == 140443


@needs_public
@pytest.mark.parametrize("name", ["simpleperf-perf_with_add_counter.data",
                                  "simpleperf-perf_with_tracepoint_event.data",
                                  "quipper-piped.header_features_aligned-6.12.data",
                                  "lpd-sleep.compressed.data"])
def test_random_damage_gives_a_report_or_an_error(name):
    chance = random.Random(name)
    for _ in range(40):
        data = bytearray((PUBLIC / name).read_bytes())
        for _ in range(20):
            data[chance.randrange(len(data))] = chance.choice([0, 1, 9, 128, 255])
        result = opreport("-l", data=bytes(data))
        assert result.returncode in (0, 1)
        assert all(line.startswith("opreport: ") for line in result.stderr.split("\n")[:-1])


@pytest.mark.parametrize("options", [{"order": ">"}, {"attr_size": 64}, {"attr_size": 400}])
def test_other_layouts(options):
    assert Report(data=three_samples(**options).data).by("image", value="period") == {"app": 3000}


@pytest.mark.parametrize("tail", [b"\x09\0", b"\x09\0\0\0\2\0\x30\0abc", bytes(5000)],
                         ids=["header", "body", "zeros"])
def test_truncation_keeps_the_rest_and_gives_the_offset(tail):
    data = three_samples().data
    report = Report(data=data + tail)
    assert report.by("image") == {"app": 3}
    assert f"truncated at offset {len(data)}" in report.warnings


@pytest.mark.parametrize("data, cause", [
    (b"", "is empty"),
    (b"#!/bin/sh\necho hello\n", "not a perf.data"),
    (three_samples().data + b"\x09\0\0\0\0\0\3\0junk", "impossible header"),
    (three_samples().data + b"\x09\0\0\0\0\0\x10\0" + bytes(8), "sample is too short"),
], ids=["empty", "foreign", "header", "sample"])
def test_damage_is_an_error(data, cause):
    result = opreport(data=data)
    assert (result.returncode, result.stdout) == (1, "")
    assert cause in result.stderr


def test_unknown_records_are_counted():
    recording = three_samples()
    recording.add(200, bytes(16))
    recording.sample(5, 0x1800)
    report = Report(data=recording.data)
    assert report.by("image") == {"app": 4}
    assert "unknown records skipped: 1" in report.warnings


def test_joined_streams_share_events_but_not_maps():
    second = Recording()
    second.sample(5, 0x1800)
    assert Report(data=three_samples().data + second.data).by("event", "image") == {
        "CPU_CYCLES app": 3, "CPU_CYCLES [unknown]": 1}


def test_a_mapping_one_round_late_is_sorted_in():
    recording = Recording()
    recording.sample(5, 0x1800, time=20)
    recording.end_round()
    recording.mmap(5, 0x1000, 0x1000, "/no/app", time=10)
    recording.sample(5, 0x1800, time=5)
    recording.end_round()
    assert Report(data=recording.data).by("image") == {"app": 1, "[unknown]": 1}


def test_more_samples_than_the_queue_holds():
    recording = three_samples()
    data = recording.data + recording.data[-48:] * 700000
    assert Report(data=data).by("image") == {"app": 700003}


def test_fork_exec_and_overlap():
    recording = Recording()
    recording.mmap(5, 0x1000, 0x3000, "/no/parent")
    recording.fork(6, 5)
    recording.mmap(5, 0x2000, 0x1000, "/no/lib.so")
    for address in (0x1800, 0x2800, 0x3800):
        recording.sample(5, address)
    recording.sample(6, 0x2800)
    recording.comm(6, "child", is_exec=True)
    recording.mmap(6, 0x8000, 0x1000, "/no/child")
    recording.sample(6, 0x2800)
    assert Report(data=recording.data).by("app", "image") == {
        "parent parent": 3, "parent lib.so": 1, "child [unknown]": 1}


def test_aggregated_samples_count_as_those_merged_and_shares_follow_periods():
    recording = Recording(PERIOD | WEIGHT)
    recording.note("aggregate=60")
    recording.mmap(5, 0x1000, 0x1000, "/no/app")
    recording.sample(5, 0x1800, 750, 2)
    recording.sample(5, 0x9000, 250, 8)
    assert [(row["samples"], row["percent"]) for row in Report(data=recording.data).rows] == [
        ("2", "75.0000"), ("8", "25.0000")]


def test_large_samples_that_wait_in_the_file_keep_their_order_and_contents(tmp_path):
    """Once 2 MiB are queued, a file's large records are read again later. A pipe's are kept."""
    recording, order = Recording(CHAIN), random.Random(1).sample(range(3000), 3000)
    recording.data = bytearray(recording.data)
    for number in order:
        recording.sample(5, 0x1000 + number, 200, *[0x1000 + number] * 199, 0x9000 + number,
                         time=1000 + number)
    (tmp_path / "perf.data").write_bytes(recording.data)
    for source, data in (tmp_path / "perf.data", b""), ("-", recording.data):
        listed = optrace("dump", "samples", f"--input={source}", data=data).stdout
        assert [int(sample.splitlines()[-1].split()[0], 16) - 0x9000
                for sample in listed.strip().split("\n\n")] == sorted(order)
