# SPDX-License-Identifier: GPL-2.0
"""Compares the build ids and module maps from symbols.sh with readelf and /proc/modules."""
import re

import pytest

from selftests.support.stream import Stream
from selftests.vm.host import call


def build_id(path):
    notes = call("readelf", "--notes", path)
    return re.search(r"Build ID: (\w+)", notes)[1]


@pytest.fixture
def maps(guest):
    return {each.name: each for each in Stream(guest.results / "symbols.data").maps}


def test_programs_have_their_build_ids(guest, maps):
    assert maps["/mnt/host/workloads/split"].build_id == build_id(guest.workloads / "split")
    assert maps["/usr/bin/opcontrol"].build_id == build_id(guest.results / "opcontrol")


@pytest.mark.parametrize("name", ["oprofile", "crc7"])
def test_modules_loaded_before_and_during_the_run_are_mapped(guest, maps, name):
    line = re.search(rf"^{name} .*", (guest.results / "modules").read_text(), re.M)[0]
    mapping = maps[f"[{name}]"]
    assert (mapping.pid, mapping.start) == (-1, int(line.split()[5], 16))
    assert mapping.build_id == build_id(guest.results / f"{name}.ko")


def test_every_module_of_a_crowded_machine_is_mapped(guest):
    starts = {each.name: each.start for each in Stream(guest.results / "crowded.data").maps}
    assert [starts.get(f"[m{n}]") for n in range(1, 3001)] == [
        0xb0000000 + 4096 * n for n in range(1, 3001)]


def test_a_cut_command_line_says_so(guest):
    header = call("perf", "script", "--header", "-F", "ip", "-i", guest.results / "crowded.data")
    *numbers, mark = re.search(r"cmdline : .* true (.*)", header)[1].split()
    assert mark == "[...]"
    assert len(numbers) > 300 and numbers == [str(n + 1) for n in range(len(numbers))]
