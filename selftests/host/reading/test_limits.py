# SPDX-License-Identifier: GPL-2.0
"""Sizes and counts in a file are accepted up to the manual's limits, and clearly refused above."""
import json
import os
import random
import struct
import subprocess

import pytest

from selftests.host.helpers.containers import HOSTNAME, file_mode, records, stored_as_zstd
from selftests.host.helpers.named import Named
from selftests.host.helpers.programs import kernel_recording
from selftests.host.helpers.reporting import Report, opreport
from selftests.host.helpers.synthetic import CHAIN, PERIOD, Recording
from selftests.host.helpers.tracing import optrace
from selftests.host.pt import programs
from selftests.host.pt.bundles import Bundle, looping

COMPRESSED, SPLIT, SPLIT_END, LARGE = 81, 32772, 32773, 32778


def refusal(data):
    result = opreport(data=data)
    assert (result.returncode, result.stdout) == (1, "")
    return result.stderr


def record(kind, body=b""):
    return struct.pack("<IHH", kind, 0, len(body) + 8) + body


def large_header(size):
    return struct.pack("<IHH", LARGE, size >> 16, size & 0xffff)


@pytest.mark.parametrize("what, limit, one", [
    ("events", 16384, record(64, struct.pack("<II56x", 1, 64))),
    ("notes", 1048576, record(65, struct.pack("<Q8s", 0x454c49464f52504f, b"a=b"))),
], ids=["events", "notes"])
def test_counts(what, limit, one):
    full = Recording().data + records() + one * (limit - 1)
    assert Report(data=full).by("image") == {"app": 3}
    assert f"over the limit of {limit} {what}" in refusal(full + one)


def test_events_in_a_files_header():
    data = bytearray(file_mode(b"", features={}))
    data[32:40] = struct.pack("<Q", 80 * 16385)
    assert "over the limit of 16384 events" in refusal(data + data[104:184] * 16384)


def test_a_record_of_64_mib():
    size, start = 64 << 20, Recording().data
    assert Report(data=start + large_header(size) + bytes(size - 8) + records()).rows
    header = large_header(size + 8)
    for tail in (header, record(COMPRESSED, stored_as_zstd(header)),
                 record(SPLIT, bytes(65520)) * 1025):
        assert "over the limit of 64 MiB for a record" in refusal(start + tail)


def test_pieces_cannot_make_a_sample_larger_than_its_header_says():
    sample = records(samples=1)[-48:]
    assert "do not add up" in refusal(
        Recording().data + record(SPLIT, sample) + record(SPLIT, bytes(64)) + record(SPLIT_END))


def test_zstds_window():
    def with_window(log):
        packed = bytearray(stored_as_zstd(records()))
        packed[5] = log - 10 << 3
        return Recording().data + record(COMPRESSED, packed)

    assert Report(data=with_window(27)).by("image") == {"app": 3}
    assert "over the limit of 128 MiB for zstd's window" in refusal(with_window(28))


def test_unpacked_size():
    def packed(size):
        """A record of 32 MiB of zeros, and a tail of `size` bytes that do not compress."""
        body = random.Random(1).randbytes(size).rjust((32 << 20) - 8, b"\0")
        return record(COMPRESSED, subprocess.check_output(["zstd", "-1c"],
                                                          input=large_header(32 << 20) + body))

    start, dense = Recording().data + records(), packed(0)
    assert Report(data=start + dense * 8).by("image") == {"app": 3}
    assert Report(data=start + packed(8192) * 12).by("image") == {"app": 3}
    assert "limit of 4096 unpacked bytes for each compressed byte" in refusal(start + dense * 999)


@pytest.mark.parametrize("count", [2**13, 2**32, 2**61, 2**64 - 1])
def test_a_chain_cannot_be_longer_than_its_record(count):
    recording = Recording(CHAIN)
    recording.sample(5, 0x1000, count, 0x2000)
    assert "too short for its fields" in refusal(recording.data)


def test_the_deepest_chain_that_a_record_holds(tmp_path):
    source = Named().stack(1, *["a", "b"] * 4091).save(tmp_path)
    assert opreport("--format=folded", source).stdout == "app" + ";a;b" * 4091 + " 1\n"


@pytest.mark.parametrize("offset, words", [(32, "list of events"), (40, "outside the file")])
def test_sections_cannot_be_larger_than_the_file(offset, words):
    data = bytearray(file_mode(records()))
    data[offset:offset + 8] = struct.pack("<Q", 2**62)
    assert words in refusal(data)


def test_features_cannot_share_their_bytes():
    data = bytearray(file_mode(b"x" * 8, features={40: bytes(9000), 41: b"", HOSTNAME: b""}))
    data[224:240] = data[208:224]
    assert "a feature is malformed" in refusal(data)


def test_a_sum_never_wraps():
    recording = Recording(PERIOD)
    for period in (2**63, 2**63 - 1):
        recording.sample(5, 0x1000, period)
    assert Report(data=recording.data).by("event", value="period") == {"CPU_CYCLES": 2**64 - 1}
    recording.sample(5, 0x1000, 1)
    assert "over the limit of 2^64 for the sum of CPU_CYCLES" in refusal(recording.data)


def doubling_name(steps):
    """Mangle f(A, P<A, A>, P<P<A, A>, P<A, A>>, ...), whose demangled length doubles each step."""
    digits = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    return "_Z1f1A1PIS_S_E" + "".join(f"S0_IS{digit}_S{digit}_E" for digit in digits[:steps])


def test_a_name_that_would_demangle_to_gigabytes_stays_mangled(tmp_path):
    source = Named().stack(1, doubling_name(1)).stack(2, doubling_name(35)).save(tmp_path)
    assert Report(source).by("symbol") == {
        "f(A, P<A, A>, P<P<A, A>, P<A, A> >)": 1, doubling_name(35): 2}


def test_kallsyms_and_jit_maps(tmp_path):
    recording = kernel_recording(0, 0x210)
    recording.mmap(5, 0x1000, 0x1000, "//anon")
    recording.sample(5, 0x1000)
    (tmp_path / "perf.data").write_bytes(recording.data)
    for name in ("kallsyms", "perf-5.map"):
        (tmp_path / name).touch()
        os.truncate(tmp_path / name, (1 << 30) + 1)
    warnings = Report("--input", tmp_path / "perf.data").warnings
    for name in ("kallsyms", "perf-5.map"):
        assert f"{name} is not used: it is over the limit of 1024 MiB" in warnings


@pytest.mark.parametrize("filler, count, words", [
    ({}, 262144, "over the limit of 262144 objects"),
    (0, 2097152, "or 2097152 values"),
    ("x" * (1 << 20), 64, "over the limit of 64 MiB"),
], ids=["objects", "values", "size"])
def test_a_bundles_description(tmp_path, filler, count, words):
    bundle = Bundle(tmp_path, programs.loop()[0]).add_thread(7, looping(1).finish())
    bundle.path.write_text(json.dumps(bundle.description | {"more": [filler] * (count // 8)}))
    optrace("dump", "info", "--input", bundle.path)
    bundle.path.write_text(json.dumps(bundle.description | {"more": [filler] * count}))
    assert words in optrace("dump", "info", "--input", bundle.path, status=1).stderr


def test_a_line_of_a_port_trace():
    line = b"portio_read: port=0x02f9 value=0x00 caller".ljust(65536)
    assert "accesses: 1 " in optrace("ports", data=line).stdout
    assert "over the limit of 65536 bytes" in optrace("ports", data=line + b"x", status=1).stderr
