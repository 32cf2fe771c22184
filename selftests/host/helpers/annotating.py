# SPDX-License-Identifier: GPL-2.0
"""Runs opannotate and oparchive, and reads listings."""
import re
import subprocess

from selftests.host.helpers.programs import BIAS
from selftests.support.paths import HOST_BIN
from selftests.vm.host import call


def run_tool(name, *arguments, data=b"", status=0):
    result = subprocess.run([HOST_BIN / name, *arguments], input=data, capture_output=True)
    result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
    assert result.returncode == status, result.stderr
    return result


def instructions(program, *functions):
    """Return objdump's text for each instruction of the functions, by address."""
    listing = "".join(call(program.tools + "objdump", "--no-show-raw-insn",
                           f"--disassemble={name}", program.path) for name in functions)
    return {int(address, 16): text
            for address, text in re.findall(r"^ *([0-9a-f]+):\t(.*)", listing, re.M)}


def sample_everything(program, *functions):
    """Return a recording that samples each instruction, and the samples at each address.

    Neighbours get different counts, so that a sample on the wrong instruction shows.
    """
    recording = program.recording()
    weights = {address: 0 if text.startswith(".") else 1 + index % 5
               for index, (address, text) in enumerate(instructions(program, *functions).items())}
    for address, weight in weights.items():
        for _ in range(weight):
            recording.sample(5, BIAS + address)
    return recording, weights


def margins(listing):
    """Return the sample count and the text of each line of a listing with one event."""
    return [(int(line[:6].strip() or 0), line[16:])
            for line in listing.splitlines() if line[14:16] == " :"]
