# SPDX-License-Identifier: GPL-2.0
"""Runs opreport, and sums the rows of its CSV."""
import collections
import csv
import subprocess

import pytest

from selftests.support.paths import HOST_BIN, HOST_BUILD, SANITIZED

OPREPORT = HOST_BIN / "opreport"

measures_memory = pytest.mark.skipif(
    HOST_BUILD == SANITIZED, reason="AddressSanitizer holds on to freed memory, and adds its own")


def opreport(*arguments, data=None):
    source = [] if data is None else ["--input=-"]
    result = subprocess.run([OPREPORT, *source, *arguments], input=data, capture_output=True)
    result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
    return result


def lines(*arguments):
    """Returns the lines of a text report without its header."""
    result = opreport("-n", *arguments)
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()


class Report:
    def __init__(self, *arguments, data=None):
        result = opreport("-l", "--format=csv", *arguments, data=data)
        assert result.returncode == 0, result.stderr
        self.rows = list(csv.DictReader(result.stdout.splitlines()))
        self.warnings = result.stderr

    def by(self, *keys, value="samples"):
        sums = collections.Counter()
        for row in self.rows:
            sums[" ".join(row[key] for key in keys)] += int(row[value])
        return dict(sums)
