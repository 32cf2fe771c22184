# SPDX-License-Identifier: GPL-2.0
"""Tests optrace on recordings of samples, as opposed to traces."""
import re
import struct

import pytest

from selftests.host.helpers.public import PUBLIC, manifest_rows, needs_public
from selftests.host.helpers.synthetic import CHAIN, USER, Recording
from selftests.host.helpers.tracing import info, optrace
from selftests.vm.host import call

USER_CHAIN_CUT = 0x800


def samples_in_manifest():
    return [(row[0], sum(map(int, re.findall(r":(\d+):", row[9])))) for row in manifest_rows()]


@needs_public
@pytest.mark.parametrize("name, samples", samples_in_manifest())
def test_every_sample_has_one_thread(name, samples):
    found = info(PUBLIC / name, "all")
    threads = [each["threadStats"] for each in found]
    assert len({thread["tid"] for thread in threads}) == len(threads)
    assert sum(thread["samples"] for thread in threads) == samples
    assert found[0]["globalStats"]["samples"] == samples
    for thread in threads:
        assert thread["traceItemsCount"] == (thread["samples"] + thread["events"]["totalCount"]
                                             + thread["errorItems"]["total"])


@needs_public
@pytest.mark.parametrize("name", ["quipper-callgraph-3.8.data", "simpleperf-perf.data"])
def test_samples_are_headed_as_by_perf_script(name):
    heading = re.compile(r"^ *(\S.*?) +(\d+) (\[\d+\]) +([\d.]+): +(\d+) +(\S+): ", re.M)
    ours = heading.findall(optrace("dump", "samples", "--input", PUBLIC / name).stdout)
    perfs = heading.findall(call("perf", "script", "-f", "-i", PUBLIC / name))
    assert len(ours) > 1000
    assert sorted(row[1:5] for row in ours) == sorted(row[1:5] for row in perfs)


@pytest.fixture(name="troubled")
def make_troubled(tmp_path):
    """Record 20 samples: 2 are lost, and 9 are in a binary whose build id does not match."""
    (tmp_path / "perf-5.map").write_text("1000 100 leaf\n1100 100 caller\n")
    recording = Recording(CHAIN)
    recording.note("substitution=Time stands in.")
    recording.comm(5, b'a"\n\xff')
    recording.mmap(5, 0x1000, 0x1000, "//anon")
    recording.mmap(6, 0x1000, 0x1000, "/bin/sh", build_id=b"other")
    for number in range(9):
        recording.sample(5, 0x1010, 2, 0x1010, 0x1120, mode=USER | USER_CHAIN_CUT * (number < 3))
        recording.sample(6, 0x1010, 0)
    recording.side_band(13, struct.pack("Q", 2))
    recording.side_band(5, bytes(24))
    (tmp_path / "perf.data").write_bytes(recording.data)
    return tmp_path / "perf.data"


def test_items_and_shares(troubled):
    found, idle = info(troubled, 5, 0)
    thread, whole = found["threadStats"], found["globalStats"]
    assert (thread["traceItemsCount"], thread["name"]) == (14, r'a"\x0a\xff')
    assert thread["events"]["individualCounts"] == {"mapping added": 1, "CPU core changed": 1}
    assert thread["errorItems"] == {"total": 3, "individualErrors": {"unwinding failed": 3}}
    assert idle["threadStats"]["errorItems"]["individualErrors"] == {"samples lost": 1}
    assert idle["threadStats"]["events"]["individualCounts"] == {"sampling throttled": 1}
    assert (whole["backend"], whole["substitutions"]) == ("native", ["Time stands in."])
    assert (whole["lostSamples"], whole["lostShare"], whole["unresolvedShare"]) == (2, 0.1, 0.5)
    assert whole["mismatchedBinaries"] == ["/bin/sh"]
    text = optrace("dump", "info", "--input", troubled, 5).stdout
    for line in ("Total number of trace items: 14", "Lost share: 10.00%", 'Name: a"\\x0a\\xff,'):
        assert line in text


@pytest.mark.parametrize("limits, status, words", [
    ("0.5", 0, ""), ("10%,50%", 0, ""), ("9%,1", 3, "10% of the samples were lost"),
    ("0.4", 3, "50% of the samples are unresolved"), ("5", 2, "takes one share or two"),
])
def test_check(troubled, limits, status, words):
    assert words in optrace("dump", "info", "--input", troubled, f"--check={limits}",
                            status=status).stderr


def test_text_of_samples(troubled):
    text = optrace("dump", "samples", "--input", troubled, 5).stdout
    assert text.count("\n\n") == 9
    assert text.startswith('a"\\x0a\\xff     5 [000]     0.000000:       1000 CPU_CYCLES: \n'
                           "\t            1010 leaf+0x10 (//anon)\n"
                           "\t            1120 caller+0x20 (//anon)\n\n")


def test_an_empty_recording_has_its_totals():
    assert info("-", data=Recording().data)["globalStats"]["samples"] == 0


@pytest.mark.parametrize("words", ["dump instructions", "save nowhere"])
def test_commands_for_bundles_say_so(troubled, words):
    assert "no Intel PT bundle" in optrace(*words.split(), "--input", troubled, status=1).stderr
