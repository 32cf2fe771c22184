# SPDX-License-Identifier: GPL-2.0
"""Every part of a recording is either used or named in a notice."""
import struct

import pytest

from selftests.host.helpers.containers import words
from selftests.host.helpers.foreign import Foreign
from selftests.host.helpers.reporting import Report
from selftests.host.helpers.synthetic import padded
from selftests.host.helpers.tracing import optrace

TRACEPOINT, RAW, GUEST_USER = 2, 1 << 10, 5
FORMAT = b"""\x17\x08\x44tracing0.6\0name: other\nID: 6\nformat:
\tfield:int wrong;\toffset:8;\tsize:4;\tsigned:1;\n\nprint fmt: ""
name: open\nID: 7\nformat:
\tfield:unsigned short common_type;\toffset:0;\tsize:2;\tsigned:0;

\tfield:char comm[TASK_COMM_LEN];\toffset:8;\tsize:8;\tsigned:0;
\tfield:short error;\toffset:16;\tsize:2;\tsigned:1;
\tfield:u8 mac[2];\toffset:18;\tsize:2;\tsigned:0;
\tfield:__data_loc char[] path;\toffset:20;\tsize:4;\tsigned:0;
\tfield:const void * file;\toffset:24;\tsize:8;\tsigned:0;
\tfield:__rel_loc char[] mode;\toffset:32;\tsize:4;\tsigned:0;
\tfield:u64 beyond;\toffset:4000;\tsize:8;\tsigned:0;

print fmt: "%s", REC->comm\n"""
PAYLOAD = struct.pack("<Q8sh2sHHQHH8s", 7, b"a\x1b[m", -2, b"\xab\x01", 36, 5, 0xffff1234, 5, 3,
                      b"/etc\0rw")


def warnings(recording):
    report = Report(data=recording.data)
    assert sum(report.by("event").values()) == 1
    return [line for line in report.warnings.splitlines() if "left out" in line]


@pytest.mark.parametrize("bit, value, name", [
    (3, [9], "data addresses"), (4, [9], "counter values"), (11, [1, 8, 9, 0], "branch records"),
    (12, [0], "registers"), (14, [9], "latencies"), (17, [9], "transaction flags"),
    (20, [8, 9], "AUX data"), (21, [9], "cgroups"), (23, [9], "page sizes")])
def test_a_field_of_the_samples_is_named(bit, value, name):
    recording = Foreign(1 << bit)
    recording.sample(5, 0x1000, *value)
    [notice] = warnings(recording)
    assert name in notice and "CPU_CYCLES" in notice


@pytest.mark.parametrize("kind, body, after, name", [
    (71, words(24, 0, 0, 0, 0), bytes(24), "24 bytes of hardware trace"),
    (14, words(0, 0, 0, 0), b"", "off the CPU"),
    (76, words(1, 0, 9, 9, 9), b"", "totals of counters")])
def test_a_kind_of_record_is_named(kind, body, after, name):
    recording = Foreign()
    recording.add(kind, body)
    recording.data += after
    recording.sample(5, 0x1000)
    [notice] = warnings(recording)
    assert name in notice


def test_samples_in_a_guest_are_named():
    recording = Foreign()
    recording.sample(5, 0x1000, mode=GUEST_USER)
    assert "1 samples are in a virtual machine" in warnings(recording)[0]


def test_what_holds_nothing_gets_no_notice():
    recording = Foreign(RAW)
    recording.sample(5, 0x1000, 4)
    assert not warnings(recording)
    assert "raw=" not in optrace("dump", "samples", "--input=-", data=recording.data).stdout


@pytest.mark.parametrize("formats, text", [
    (FORMAT, r"comm=a\x1b[m error=-2 mac=ab01 path=/etc file=0xffff1234 mode=rw "
             "beyond=[truncated]"),
    (FORMAT.replace(b"ID: 7", b"ID: 8"), "raw=" + PAYLOAD.hex())], ids=["known", "unknown"])
def test_a_payload_is_printed_by_optrace_and_named_by_opreport(formats, text):
    recording = Foreign(RAW, kind=TRACEPOINT, config=7)
    recording.add(66, words(len(padded(formats))))
    recording.data += padded(formats)
    recording.sample(5, 0x1000, *struct.unpack("<6Q", struct.pack("<I", 44) + PAYLOAD))
    result = optrace("dump", "samples", "--input=-", data=recording.data)
    assert result.stdout.split("\n")[0].endswith(f"CPU_CYCLES: {text}")
    assert "left out" not in result.stderr
    assert "payloads" in warnings(recording)[0]


def test_android_applications_go_by_their_packages():
    recording = Foreign()
    recording.add(80, words(129) + padded(b"app_package_name\0org.example.calculator\0"))
    recording.comm(4, "zygote64")
    recording.mmap(4, 0x1000, 0x1000, "/system/bin/app_process64")
    for pid, name in (5, "org.example.calculator"[-15:]), (6, "system_server"), (7, "sh"):
        recording.fork(pid, 4)
        recording.comm(pid, name, is_exec=pid == 7)
        recording.mmap(pid, 0x2000, 0x1000, "/system/bin/mksh" if pid == 7 else "/data/cache")
        recording.sample(pid, 0x2000)
    assert Report(data=recording.data).by("app") == {
        "org.example.calculator": 1, "system_server": 1, "mksh": 1}
