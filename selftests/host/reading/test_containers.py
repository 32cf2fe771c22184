# SPDX-License-Identifier: GPL-2.0
"""Tests reading the formats and sample layouts of other recorders, and the memory that it takes."""
import random
import struct
import subprocess

import pytest

from selftests.host.helpers.containers import (DIR_FORMAT, file_mode, random_layout, records,
                                               stored_as_zstd, words)
from selftests.host.helpers.reporting import OPREPORT, Report, measures_memory, opreport
from selftests.host.helpers.synthetic import USER, Recording


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("options", [{}, {"magic": b"PERFFILE"}, {"long_bits": 32}])
def test_file_mode_of_any_age_order_and_word_size(order, options):
    data = file_mode(records(order), order, **options)
    assert Report(data=data).by("image", value="period") == {"app": 3000}
    assert "CPU: mips" in opreport(data=data).stdout


def test_a_finished_file_without_records_is_not_damaged():
    assert "never finished" not in Report(data=file_mode(b"")).warnings


def test_a_file_whose_recorder_was_killed():
    data = bytearray(file_mode(records(), features={}))
    data[48:56] = bytes(8)
    report = Report(data=bytes(data))
    assert report.by("image") == {"app": 3} and "never finished" in report.warnings


def test_the_folder_of_perf_record_threads(tmp_path):
    mapping = records(samples=0)
    (tmp_path / "data").write_bytes(file_mode(b"", features={DIR_FORMAT: words(1)}))
    assert "data.0" in opreport("--input", tmp_path).stderr
    (tmp_path / "data.0").write_bytes(records()[len(mapping):])
    (tmp_path / "data.1").write_bytes(b"")
    (tmp_path / "data.2").write_bytes(records(samples=1))
    assert Report("--input", tmp_path).by("image") == {"app": 4}


def test_a_compressed_record_may_be_huge_but_not_compressed_again():
    size = 600000
    packed = stored_as_zstd(struct.pack("<IHH", 32778, size >> 16, size & 0xffff) +
                            bytes(size - 8) + records())
    recording, twice = Recording(), Recording()
    for start in range(0, len(packed), 60000):
        recording.add(81, packed[start:start + 60000])
    assert Report(data=recording.data).by("image") == {"app": 3}
    twice.add(81, stored_as_zstd(struct.pack("<IHHQ", 81, 0, 16, 0)))
    assert "compressed twice" in opreport(data=twice.data).stderr


def test_any_combination_of_sample_fields():
    chance, data, streams = random.Random(5), b"", 300
    for _ in range(streams):
        attr, sample = random_layout(chance)
        recording = Recording()
        recording.data = recording.data[:16]
        recording.note("aggregate=1")
        recording.add(64, attr + words(1))
        recording.add(1, words(5 << 32 | 5, 0x1000, 0x1000, 0) + b"/no/app\0", USER)
        recording.add(9, sample, USER)
        data += recording.data
    report = Report(data=data)
    assert report.by("image") == {"app": 7 * streams}
    assert report.by("image", value="period") == {"app": 1000 * streams}


def short_lives(count):
    """Return a recording of many short-lived children of process 5.

    Process 5 stays alive despite its EXIT record, as when a thread other than the main one calls
    exec and takes over the pid.
    """
    recording = Recording()
    recording.exit(5)
    recording.comm(5, "app", is_exec=True)
    recording.mmap(5, 0x1000, 0x1000, "/no/app")
    parts = [recording.data]
    for pid in range(10, 10 + count):
        recording.data = b""
        recording.fork(pid, 5)
        recording.mmap(pid, 0x2000, 0x1000, "/no/lib.so")
        recording.exit(pid)
        recording.sample(pid, 0x2000)
        recording.end_round()
        parts.append(recording.data)
    return b"".join(parts)


def peak_kib(data):
    """Return opreport's peak memory, read from /proc while it waits for more input.

    rusage would not do: a child's peak starts from that of its parent.
    """
    with subprocess.Popen([OPREPORT, "--input=-"], stdin=subprocess.PIPE,
                          stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        process.stdin.write(data)
        process.stdin.flush()
        with open(f"/proc/{process.pid}/status") as status:
            return next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))


@measures_memory
def test_dead_processes_take_no_memory():
    many = short_lives(40000)
    assert Report(data=many).by("app", "image") == {"app lib.so": 40000}
    assert peak_kib(many) < peak_kib(short_lives(5000)) + 2048
