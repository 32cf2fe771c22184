# SPDX-License-Identifier: GPL-2.0
"""The stacks that perf copied on ARM and arm64 are unwound as well as our own."""
from selftests.support.stacks import Stacks, assert_none_wrong, assert_whole


def test_perfs_copies_give_the_true_stacks(guest):
    stacks = Stacks(guest, "by-perf").in_user("own")
    assert_none_wrong(stacks)
    # perf ends a copy at the first page that is not in memory, and large_frame() leaves one so.
    assert_whole([stack for stack in stacks if "large_frame" not in stack.path], 99)
    assert any("deepest" in stack.path for stack in stacks)
