# SPDX-License-Identifier: GPL-2.0
"""Every command in the README, the getting-started pages and the recipes is run by some test."""
import re

import pytest

from selftests.host.helpers.installed import COMMANDS
from selftests.install import pages
from selftests.support.paths import ROOT, SELFTESTS

PAGE_TESTS = [*SELFTESTS.glob("install/test_*.py"), *SELFTESTS.glob("host/peers/test_*.py"),
              *SELFTESTS.glob("guest/*/test_*.py"), *SELFTESTS.glob("guest/*/*.sh")]
PROGRAMS = "|".join([*COMMANDS, "sudo", "make", "perf", "mount", "modprobe", "echo", "cat", "git"])


@pytest.mark.parametrize("page", pages.PAGES)
def test_each_block_has_a_test(page):
    sources = "".join(path.read_text() for path in PAGE_TESTS)
    used = re.findall(r'(?:commands|split_after_build)\("([\w-]+)"\)', sources)
    used += re.findall(r"run_recipe ([\w-]+)", sources)
    blocks = pages.blocks(page)
    assert blocks
    assert [block for block in blocks if block.tested_by not in used] == []


@pytest.mark.parametrize("page", pages.PAGES)
def test_no_command_is_outside_a_block(page):
    text = pages.RST_TABLE.sub("", (ROOT / page).read_text())
    assert re.findall(rf"(?<![^\s(])`+(?:{PROGRAMS})\s[^`]+`", text) == []
    if page.endswith(".md"):
        assert re.findall(r"^(?:    |\t|~~~).*", text, re.M) == []
