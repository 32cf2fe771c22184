# SPDX-License-Identifier: GPL-2.0
"""Tests the bash completion of the commands."""
import pytest

from selftests.host.helpers.installed import COMMANDS
from selftests.support.paths import HOST_BIN, ROOT
from selftests.vm.host import call

SCRIPT = """. "$1"; COMP_LINE=$2 COMP_POINT=${#2}
$(complete -p "${2%% *}" | sed 's/.*-F //; s/ .*//') "${2%% *}"; echo "${COMPREPLY[@]}" """


def offers(line):
    return call("bash", "-c", SCRIPT, "bash", ROOT / "tools/packaging/completion.bash", line,
                PATH=f"{HOST_BIN}:/usr/bin:/bin").split()


@pytest.mark.parametrize("line, words", [
    ("opcontrol --do", "--doctor"),
    ("operf --back", "--backend="),
    ("operf --backend=p", "perf poll"),
    ("operf -e  cpu_cy", "CPU_CYCLES"),
    ("opcontrol --event=CPU_CY", "CPU_CYCLES"),
    ("operf -e CPU_CYCLES:5000,CPU_CY", "5000,CPU_CYCLES"),
    ("ophelp --cpu-type=arm/armv7-ca1", "arm/armv7-ca15 arm/armv7-ca17"),
    ("ophelp --cpu-type=i386/core_2 LLC", "LLC_MISSES LLC_REFS"),
    ("optrace d", "dump"),
    ("optrace dump in", "info instructions"),
    ("optrace ports --iop", "--ioports="),
    ("opreport --input=", ""),
    ("operf ./", ""),
])
def test_offers(line, words):
    assert offers(line) == words.split()


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_its_options(command):
    assert offers(f"{command} --vers") == ["--version"]
