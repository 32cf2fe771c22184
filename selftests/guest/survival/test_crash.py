# SPDX-License-Identifier: GPL-2.0
"""Checks the recordings that crash.sh left, before the next start repairs them and after."""
import pytest

from selftests.guest.survival.kept import check_opreport, check_perf, check_repaired


@pytest.mark.parametrize("name", ["killed", "merged", "full"])
def test_all_up_to_the_dump_opens_and_stays(guest, name):
    received = int((guest.results / f"{name}.received").read_text())
    before, after = guest.results / f"{name}.before", guest.results / f"{name}.after"
    check_opreport(before, guest.root, received)
    check_perf(before, guest.root, received)
    check_repaired(after, guest.root, received)
    dumped, left = (guest.results / f"{name}.dumped").read_bytes(), before / "perf.data"
    assert left.read_bytes().startswith(dumped)
    assert (after / "perf.data").read_bytes().startswith(left.read_bytes())
    assert (after / "kallsyms").read_bytes() == (before / "kallsyms").read_bytes() != b""
