# SPDX-License-Identifier: GPL-2.0
"""What a release stored still gives the same reports, and its flags and functions still exist."""
import json
import re
import subprocess
import tomllib

import pytest

from selftests.host.helpers.simpleperf import LIBRARY, own_module
from selftests.released.library_names import exported_functions, python_names
from selftests.released.pin import report_of
from selftests.support.paths import HOST_BIN, SELFTESTS
from selftests.vm.host import call

RELEASED = SELFTESTS / "released"
FORMATS = sorted(RELEASED.glob("format-*"))
FLAGS = tomllib.loads((RELEASED / "flags.toml").read_text())["flags"]
COMMANDS = sorted({command for table in FLAGS for command in table["commands"]})


def pinned_reports():
    for transcript in sorted(RELEASED.glob("format-*/reports/*.txt")):
        _, *parts = re.split(r"^\$ (.*)\n", transcript.read_text(), flags=re.M)
        folder = transcript.parents[1]
        for command, report in zip(parts[::2], parts[1::2]):
            yield pytest.param(folder, command, report, id=f"{folder.name} {command}")


def released_flags(command, kind):
    return [flag for table in FLAGS if command in table["commands"]
            for flag in table.get(kind, "").split()]


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folders = {folder: tmp_path_factory.mktemp(folder.name) for folder in FORMATS}
    for folder, destination in folders.items():
        call("tar", "-xf", folder / "recordings.tar.gz", cwd=destination)
    return folders


@pytest.mark.parametrize("folder, command, expected", list(pinned_reports()))
def test_the_report_is_that_of_the_release(unpacked, folder, command, expected):
    report = report_of(HOST_BIN, unpacked[folder], command)
    assert expected
    if "json" in command:
        assert json.loads(report) == json.loads(expected)
    else:
        assert report == expected


@pytest.mark.parametrize("command", COMMANDS)
def test_every_released_flag_is_accepted(command, tmp_path):
    """An unknown flag follows each, so that the command stops before it acts.

    The error must name that flag. A second one stops a command that took the first for a value.
    """
    program, *words = command.split()
    refused = {}
    for flag in released_flags(command, "accepted"):
        done = subprocess.run([HOST_BIN / program, *words, flag, "--unknown-1", "--unknown-2"],
                              cwd=tmp_path, capture_output=True, text=True)
        if done.returncode != 2 or "--unknown-1" not in done.stderr:
            refused[flag] = done.stderr
    assert refused == {}
    for flag in released_flags(command, "informative"):
        assert call(HOST_BIN / program, *words, flag), flag


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_every_released_function_is_exported(folder):
    released = set((folder / "functions.txt").read_text().split())
    assert released and released - set(exported_functions(LIBRARY)) == set()


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_every_released_python_name_exists(folder):
    released = set((folder / "python.txt").read_text().splitlines())
    assert released and released - set(python_names(own_module)) == set()
