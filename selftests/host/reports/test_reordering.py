# SPDX-License-Identifier: GPL-2.0
"""Characters that reorder text reach no output, and right-to-left letters stay as they are."""
import gzip
import subprocess

import pytest

from selftests.host.helpers.named import Named
from selftests.support.paths import HOST_BIN

REORDERING = "\u061c\u200e\u200f\u2028\u2029\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
HARMLESS = "\u05e9\u0644\u2027\u202f"


@pytest.mark.parametrize("command", [
    "opreport -l", "opreport -c", "opreport --format=csv", "opreport --format=json",
    "opreport --format=folded", "opreport --format=pprof", "opreport --format=html",
    "optrace dump samples", "optrace dump info 5", "optrace dump info --json 5"])
def test_output(tmp_path, command):
    name = f"{HARMLESS}{REORDERING}x"
    tool, *words = command.split()
    source = Named(name).stack(1, "main", name).save(tmp_path)
    output = subprocess.check_output([HOST_BIN / tool, *words, source], stderr=subprocess.DEVNULL)
    output = gzip.decompress(output) if output.startswith(b"\x1f\x8b") else output
    assert HARMLESS.encode() in output
    for character in REORDERING:
        assert character.encode() not in output
        assert f"\\u{ord(character):04x}".encode() not in output
