# SPDX-License-Identifier: GPL-2.0
"""Address spaces: overlapping mappings, forks that share them, and the exits that free them."""
import collections
import random
import subprocess

from selftests.host.helpers.reporting import OPREPORT, Report, measures_memory
from selftests.host.helpers.synthetic import Recording

PAGE = 0x1000


def new_recording():
    recording = Recording()
    recording.data = bytearray(recording.data)      # appending to bytes would be quadratic
    return recording


def test_random_mappings_and_forks_match_a_table_of_pages():
    chance, recording = random.Random(16), new_recording()
    spaces, expected = {5: {}}, collections.Counter()
    for number in range(6000):
        pid = chance.choice(list(spaces))
        if chance.random() < 0.01:
            recording.fork(10 + number, pid)
            spaces[10 + number] = dict(spaces[pid])
        first, pages = chance.randrange(1, 2000), chance.choice([1, 1, 1, 2, 3, 9, 200])
        recording.mmap(pid, first * PAGE, pages * PAGE, f"/no/{number}")
        spaces[pid].update(dict.fromkeys(range(first, first + pages), str(number)))
        for pid in chance.choices(list(spaces), k=3):
            page = chance.randrange(2200)
            recording.sample(pid, page * PAGE + chance.choice([0, PAGE - 1]))
            expected[spaces[pid].get(page, "[unknown]")] += 1
    assert Report(data=recording.data).by("image") == expected


def report_within(mib, recording):
    result = subprocess.run(["prlimit", f"--data={mib << 20}", OPREPORT, "--format=folded",
                             "--input=-"], input=recording.data, capture_output=True)
    assert result.returncode == 0, result.stderr
    return sum(int(line.split()[-1]) for line in result.stdout.splitlines())


@measures_memory
def test_live_children_share_their_parents_mappings():
    recording = new_recording()
    for page in range(8192):
        recording.mmap(5, page * PAGE, PAGE, "/no/app")
    for pid in range(10, 4010):
        recording.fork(pid, 5)
        recording.mmap(pid, pid * PAGE, PAGE, "/no/plugin")
        recording.sample(pid, 0)
        recording.end_round()
    assert report_within(24, recording) == 4000


@measures_memory
def test_dead_processes_give_their_mappings_back():
    recording = new_recording()
    for pid in range(10, 310):
        for page in range(1000):
            recording.mmap(pid, page * PAGE, PAGE, "/no/app")
        recording.exit(pid)
        recording.sample(pid, 0)
        recording.end_round()
    assert report_within(16, recording) == 300
    assert Report(data=recording.data).by("image") == {"app": 300}


def test_a_process_outlives_its_main_thread():
    recording = new_recording()
    recording.mmap(5, PAGE, PAGE, "/no/server")
    recording.sample(5, PAGE, tid=6)
    recording.exit(5)
    for page in range(100):
        recording.mmap(7, page * PAGE, PAGE, "/no/shell")
    for pid in range(10, 3010):
        recording.fork(pid, 7)
        recording.exit(pid)
    recording.sample(5, PAGE, tid=6)
    assert Report(data=recording.data).by("image") == {"server": 2}
