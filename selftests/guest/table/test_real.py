# SPDX-License-Identifier: GPL-2.0
"""The handler's chains for real programs equal those that the host unwinds from the copies."""
import struct

import pytest

from selftests.support.readers import run_reader
from selftests.support.stacks import Stacks, assert_whole

SAMPLE, CONTEXT_USER = 9, 2**64 - 512
STREAM_HEADER, SAMPLE_START = 16, 48


def without_user_chains(recording):
    """Return the recording with only its copies, and the times of the samples that had both."""
    data = recording.path.read_bytes()
    chain_at = SAMPLE_START + 8 * bool(recording.stream.events[0].sample_type & 0x100)
    parts, times, at = [data[:STREAM_HEADER]], set(), STREAM_HEADER
    while at < len(data):
        kind, misc, size = struct.unpack_from("<IHH", data, at)
        record = data[at:at + size]
        at += size
        length, = struct.unpack_from("<Q", record, chain_at) if kind == SAMPLE else (0,)
        chain = struct.unpack_from(f"<{length}Q", record, chain_at + 8) if length else ()
        if CONTEXT_USER in chain:
            kept = chain[:chain.index(CONTEXT_USER)]
            times.add(struct.unpack_from("<Q", record, 32)[0])
            body = (record[8:chain_at] + struct.pack(f"<{1 + len(kept)}Q", len(kept), *kept)
                    + record[chain_at + 8 + 8 * length:])
            record = struct.pack("<IHH", kind, misc, 8 + len(body)) + body
        parts.append(record)
    return b"".join(parts), times


@pytest.mark.parametrize("program", ["sqlite3", "python3", "bzip2"])
def test_the_handler_agrees_with_the_host(guest, program):
    both = Stacks(guest, program)
    data, times = without_user_chains(both.recording)
    guest.recording(f"{program}-copies").path.write_bytes(data)
    host = {stack.time: stack for stack in Stacks(guest, f"{program}-copies").all}
    handler = [stack for stack in both.all if stack.time in times]
    assert len(handler) >= 50
    different = [(str(stack), str(host[stack.time])) for stack in handler
                 if stack != host[stack.time]]
    assert not different, (len(different), len(handler), different[:3])


def test_chains_are_whole_and_small(guest):
    recorded = Stacks(guest, "chains")
    assert_whole([stack for stack in recorded.all if not stack.in_kernel
                  and "sqlite3" in stack.frames[0].image], 97)
    sizes = sorted(record.size for record in recorded.recording.stream.of_type(SAMPLE))
    assert sizes[len(sizes) * 95 // 100] < 500


def test_compressed_chains_are_whole_and_smaller(guest):
    plain, compressed = Stacks(guest, "chains"), Stacks(guest, "compressed")
    assert len(compressed.all) == pytest.approx(len(plain.all), rel=0.2)
    assert_whole([stack for stack in compressed.all if not stack.in_kernel
                  and "sqlite3" in stack.frames[0].image], 97)
    assert compressed.recording.path.stat().st_size < plain.recording.path.stat().st_size / 3


@pytest.mark.parametrize("name", ["chains", "compressed"])
def test_perf_reads_the_same_chains(guest, name):
    recorded = Stacks(guest, name)
    script = run_reader("perf", "script", "--force", "--no-inline", "--fields=ip",
                        f"--input={recorded.recording.path}")
    # perf prints offsets in files, which agree with addresses in their place within a page.
    theirs = [[int(line.split()[0], 16) % 4096 for line in sample.strip().splitlines()]
              for sample in script.strip("\n").split("\n\n")]
    assert len(theirs) == len(recorded.all)
    different = [(str(stack), chain) for chain, stack in zip(theirs, recorded.all)
                 if chain != [frame.ip % 4096 for frame in stack.frames]]
    # A few samples are still copies, which this host's perf cannot unwind for ARM.
    assert len(different) <= len(theirs) / 50, (len(different), len(theirs), different[:3])


def test_merged_samples_keep_their_stacks(guest):
    assert_whole([stack for stack in Stacks(guest, "merged").all if not stack.in_kernel
                  and "libbz2" in stack.frames[0].image], 97)
