# SPDX-License-Identifier: GPL-2.0
"""Runs the workstation's commands of recipes.rst on what board.sh recorded."""
import re

import pytest

from selftests.guest.waits.folded import waited_ms
from selftests.install import pages
from selftests.support.paths import HOST_BIN
from selftests.vm.host import call


def test_the_tree_and_the_page_show_the_wait(guest):
    tree = call("sh", "-ec", "\n".join(pages.commands("recipe-off-cpu-report")), cwd=guest.results,
                PATH=f"{HOST_BIN}:/usr/bin:/bin", ROOTFS=guest.root)
    print(tree)
    assert re.search(r"\bmain\b.*\brests\b.*\bdo_nanosleep\b", tree, re.S)
    assert "rests" in (guest.results / "waits.html").read_text()


def test_the_saved_window_shows_where_the_program_hangs(guest):
    assert waited_ms(guest.recording("stall"), "OFF_CPU", "hangs") == pytest.approx(4500, abs=2000)
