# SPDX-License-Identifier: GPL-2.0
"""LLDB decodes our Intel PT bundles to the same addresses, before and after "optrace save"."""
import re

import pytest

from selftests.host.helpers.tracing import items, optrace
from selftests.host.pt import bundles, lldb
from selftests.vm.host import call

DUMP = "thread trace dump instructions {} --forwards --all --raw"


@pytest.mark.parametrize("make", [bundles.per_thread, bundles.per_cpu])
def test_lldb_lists_the_same_addresses(make, tmp_path):
    # Avoid the PSB packets that LLDB misreads. At one just before a branch, it adds an error or
    # drops a turn of a loop. At one that is the first packet after tracing was enabled, it repeats
    # an instruction.
    bundle = make(tmp_path / "made", psb_before_branches=False)
    optrace("save", "--input", bundle.path, tmp_path / "saved")
    optrace("save", "--compact", "--input", bundle.path, tmp_path / "compact")
    folders, commands = [tmp_path / name for name in ("made", "saved", "compact")], []
    for folder in folders:
        commands += [f"trace load {folder}/trace.json", *map(DUMP.format, (1, 2, 3))]
    sessions = call(*lldb.command(*commands)).split("(lldb) trace load")[1:]

    for folder, session in zip(folders, sessions, strict=True):
        assert "error" not in session
        dumps = dict(re.findall(r"^thread #\d: tid = (\d+)\n((?: .*\n)*)", session, re.M))
        assert set(map(int, dumps)) == set(bundle.expected)
        for tid, dump in dumps.items():
            theirs = [int(address, 16) for address in re.findall(r": (0x\w+)", dump)]
            ours = [item for item in items(folder, tid) if isinstance(item, int)]
            assert theirs == ours == bundle.addresses(int(tid))
