# SPDX-License-Identifier: GPL-2.0
"""go tool pprof reads our pprof output, and finds in it what was recorded."""
import re

from selftests.host.helpers.named import MARKUP, call_tree
from selftests.host.helpers.programs import BIAS, Program
from selftests.host.helpers.reporting import OPREPORT
from selftests.host.helpers.synthetic import CHAIN
from selftests.vm.host import call


def pprof(tmp_path, ours, *theirs):
    call(OPREPORT, "--format=pprof", "-o", tmp_path / "out.pb.gz", *ours)
    return call("go", "tool", "pprof", *theirs, tmp_path / "out.pb.gz")


def flat_and_cumulative(listing):
    rows = re.findall(r"^ *(\d+) +\S+% +\S+% +(\d+) +\S+% +(.*)", listing, re.M)
    return {name: (int(flat), int(cumulative)) for flat, cumulative, name in rows}


def test_counts_labels_and_comments(tmp_path):
    source = [call_tree(leaf=MARKUP).save(tmp_path)]
    assert flat_and_cumulative(pprof(tmp_path, source, "-top", "-sample_index=samples")) == {
        MARKUP: (7, 7), "walk": (2, 6), "main": (0, 9), "lost": (1, 1), "[cut]": (0, 1)}
    listing = pprof(tmp_path, source, "-top", "-tagfocus=app=app")
    assert flat_and_cumulative(listing)["walk"] == (2000, 6000) and "Type: CPU_CYCLES" in listing
    assert "Whole call stacks: 90.00%" in pprof(tmp_path, source, "-comments")


def test_each_event_is_a_sample_type(tmp_path):
    recording = call_tree()
    recording.event(2, "MISSES", 500)
    source = [recording.stack(3, "main", "walk", event=2).save(tmp_path)]
    assert flat_and_cumulative(pprof(tmp_path, source, "-top", "-sample_index=MISSES")) == {
        "walk": (1500, 1500), "main": (0, 1500)}


def test_lines_and_inlines(tmp_path):
    program = Program(tmp_path / "app")
    recording = program.recording(fields=CHAIN)
    for address in range(program.address["heavy"], program.address["main"]):
        recording.sample(5, BIAS + address, 0)
    (tmp_path / "data").write_bytes(recording.data)
    listing = pprof(tmp_path, ["-g", "--input", tmp_path / "data"], "-top", "-lines")
    assert re.search(r"step \S*known.c:9 \(inline\)", listing)
