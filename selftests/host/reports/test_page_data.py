# SPDX-License-Identifier: GPL-2.0
"""The data of the HTML page: its size, and what merging keeps. peers/test_html.py uses the page."""
import collections
import json
import random
import re
import subprocess

from selftests.host.helpers.named import CODE, CONTEXT_USER, PID, SIZE, Named
from selftests.host.helpers.page_recordings import MS, ManyStacks
from selftests.host.helpers.reporting import OPREPORT, measures_memory, opreport


def page_data(*arguments):
    result = opreport("--format=html", *arguments)
    assert result.returncode == 0 and len(result.stdout.encode()) <= 5000000
    return json.loads(re.search(r'id="data">(.*?)</script>', result.stdout, re.S)[1])


def stacks_of(data, side=0):
    """The samples of each stack of the first column."""
    column, paths, stacks = data["columns"][0], [()], collections.Counter()
    for back, function in zip(column["nodes"][::2], column["nodes"][1::2]):
        paths.append((*paths[-back], data["functions"][function][0]))
    for moment in column["moments"]:
        node, cells = 0, moment[4] if moment[0] == side else []
        for step, samples in zip(cells[::3], cells[1::3]):
            node += step
            stacks[paths[node]] += samples
    return stacks


def with_long_names(count):
    recording = ManyStacks(count, functions=20000)
    recording.names[3:] = [name.ljust(400, "x") for name in recording.names[3:]]
    return recording


def test_long_names_of_rare_functions_give_way(tmp_path):
    recording = with_long_names(10000).stack(1, "main", "function_1", cut=True)
    data = page_data(recording.save(tmp_path))
    stacks = stacks_of(data)
    assert data["columns"][0]["lacksFunctions"]
    assert sum(stacks.values()) == 10001
    assert sum(count for stack, count in stacks.items() if stack[1:3] == ("main", "function_2")) \
        == 5000
    # The page counts whole stacks by this frame, so even a narrow one stays.
    assert [count for stack, count in stacks.items() if "[cut]" in stack] == [1]


def test_a_merged_comparison_keeps_both_profiles(tmp_path):
    with_long_names(10000).save(tmp_path, "old")
    with_long_names(6000).save(tmp_path, "new")
    data = page_data(f"--session-dir={tmp_path}", "{", "session:old", "}", "{", "session:new", "}")
    assert data["columns"][0]["mergedSamples"]
    assert [sum(stacks_of(data, side).values()) for side in (0, 1)] == [6000, 10000]


def busy_machine(count, threads, cpus):
    """Samples in two functions, a millisecond apart, on random threads and CPUs."""
    recording, chance = Named(), random.Random(1)
    recording.data, recording.names = bytearray(recording.data), ["even", "odd"]
    for i in range(count):
        address = CODE + SIZE * (i % 2)
        recording.sample(PID, address, 2, CONTEXT_USER, address, time=(1 + i) * MS,
                         tid=PID + chance.randrange(threads), cpu=chance.randrange(cpus))
        if i % 1000 == 0:
            recording.end_round()
    return recording


def test_a_crowded_timeline_gets_longer_slices_and_the_stacks_stay(tmp_path):
    data = page_data(busy_machine(300000, threads=100, cpus=64).save(tmp_path))
    assert data["slicesMerged"] and not data["columns"][0]["mergedSamples"]
    assert stacks_of(data) == {("app", "even"): 150000, ("app", "odd"): 150000}


@measures_memory
def test_memory_does_not_follow_the_samples():
    """A cell for each of these samples would take 28 MiB."""
    result = subprocess.run(
        ["prlimit", f"--data={16 << 20}", OPREPORT, "--format=html", "--input=-"],
        input=busy_machine(300000, threads=2, cpus=2).data, capture_output=True)
    assert result.returncode == 0, result.stderr
