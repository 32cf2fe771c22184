# SPDX-License-Identifier: GPL-2.0
"""--time chooses the same instructions of an Intel PT bundle in every command."""
import pytest

from selftests.host.helpers.reporting import Report
from selftests.host.helpers.tracing import info, instructions, optrace
from selftests.host.pt import programs
from selftests.host.pt.bundles import CLOCK, Bundle, looping, switch, tsc_at

SECOND = 10**9
# For each thread, the second at which each of its blocks runs, and the turns of the loop in it.
# The thread that comes first in the bundle starts last.
BLOCKS = {1: {102: 3, 104: 5, 106: 7}, 2: {100: 11, 103: 13}}


def trace(blocks):
    return b"".join(looping(turns, tsc_at(second * SECOND)).finish()
                    for second, turns in blocks.items())


def by_thread(folder):
    bundle = Bundle(folder, programs.loop()[0])
    bundle.description["tscPerfZeroConversion"] = CLOCK
    for tid, blocks in BLOCKS.items():
        bundle.add_thread(tid, trace(blocks))
    return bundle.path


def by_cpu(folder):
    bundle = Bundle(folder, programs.loop()[0])
    for tid, blocks in BLOCKS.items():
        bundle.process["threads"].append({"tid": tid})
        bundle.add_cpu(tid, trace(blocks), [
            switch(direction, tid, second * SECOND + delay) for second in blocks
            for direction, delay in (("in", -100), ("out", 100))])
    return bundle.path


@pytest.fixture(name="path", params=[by_thread, by_cpu])
def make_bundle(request, tmp_path):
    return request.param(tmp_path / "bundle")


def turns(path, *options):
    """How often each thread ran the loop."""
    return [len(instructions(path, "--all", "--raw", *options, tid)) / len(programs.loop()[1])
            for tid in BLOCKS]


@pytest.mark.parametrize("span, expected", [
    (",1.5", [0, 11]), ("1.5,3.5", [3, 13]), ("3.5,", [5 + 7, 0]), (",", [15, 24])])
def test_every_command_takes_the_same_instructions(path, span, expected):
    option, length = f"--time={span}", len(programs.loop()[1])
    assert turns(path, option) == turns(path, option, "--forwards") == expected
    counted = [thread["threadStats"] for thread in info(path, option, "all")]
    assert [(thread["traceItemsCount"] - thread["events"]["totalCount"]) / length
            for thread in counted] == expected
    assert sum(Report("--input", path, option).by("event").values()) == sum(expected) * length
    listed = optrace("dump", "samples", "--input", path, option).stdout
    assert listed.count("\n\n") == sum(expected) * length


def test_a_listing_starts_at_the_edge_of_the_span_and_keeps_its_ids(path):
    whole = instructions(path, "--forwards", "--all", "--events", "--raw", "--tsc", 1)
    part = [item for item in whole if item["tsc"] == str(tsc_at(104 * SECOND))]
    options = "--time=3.5,5", "--events", "--raw", "--tsc", "--skip=2", "--count=3", 1
    assert instructions(path, "--forwards", *options) == part[2:5]
    assert instructions(path, *options) == part[::-1][2:5]


def test_save_keeps_what_overlaps_the_span(path, tmp_path):
    optrace("save", "--input", path, "--time=3.5,5", tmp_path / "part")
    # Without context switches, nothing shows that a block ended before the next one began.
    has_switches = "cpus" in path.read_text()
    assert turns(tmp_path / "part") == ([5, 0] if has_switches else [3 + 5, 13])


@pytest.mark.parametrize("command", ["dump info", "dump instructions", "dump samples", "save"])
def test_spans_that_a_bundle_cannot_give(tmp_path, command):
    timed = by_thread(tmp_path / "timed")
    timeless = Bundle(tmp_path / "timeless", programs.loop()[0]).add_thread(1, trace({1: 1})).path
    for path, span, cause in [(timed, "60,", "spans 0 to 6.000 s"), (timeless, "1,", "no times"),
                              (timed, "12:00,", "does not note the wall clock")]:
        result = optrace(*command.split(), "--input", path, f"--time={span}",
                         *[tmp_path / "copy"] * (command == "save"), status=1)
        assert cause in result.stderr and not result.stdout
    assert not (tmp_path / "copy").exists()
