# SPDX-License-Identifier: GPL-2.0
"""Finds the public recordings of perf and simpleperf, which are in COMPAT_DIR."""
import csv

import pytest

from selftests.support.paths import COMPAT_DIR

PUBLIC = COMPAT_DIR / "recordings"
needs_public = pytest.mark.skipif(not PUBLIC.is_dir(), reason=f"no recordings in {PUBLIC}")


def manifest_rows():
    lines = (PUBLIC / "MANIFEST.tsv").read_text().splitlines()[1:] if PUBLIC.is_dir() else []
    return list(csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
