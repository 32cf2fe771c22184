# SPDX-License-Identifier: GPL-2.0
"""Each fuzzer builds, passes its seeds and a short run from them, and gets well into its parser."""
import pytest

from selftests.fuzz.fuzzer import FUZZERS, build

# For each fuzzer: the executions, and the least coverage in edges (two thirds of the usual).
SHORT_RUNS = {"events": (5000, 100), "settings": (5000, 130), "x86": (50000, 110),
              "recording": (2000, 1400), "unwind": (1500, 1250), "board": (600, 1200),
              "bundle": (2000, 650)}


@pytest.mark.parametrize("name", FUZZERS)
def test_short_run(tmp_path, name):
    executions, edges = SHORT_RUNS[name]
    build(name)
    # -use_cmp=0 makes the run repeatable: compared values include addresses, which vary.
    outcome = FUZZERS[name].run("-seed=1", f"-runs={executions}", "-use_cmp=0", "-reload=0",
                                folder=tmp_path)
    assert outcome.status == 0, outcome.log[-8000:]
    assert outcome.executions >= executions
    assert outcome.edges >= edges
