# SPDX-License-Identifier: GPL-2.0
"""Checks the recording of short_programs.sh."""
from selftests.support.stacks import Stacks, assert_whole


def test_short_programs_give_whole_stacks(guest):
    stacks = [stack for stack in Stacks(guest, "thousand").all if not stack.in_kernel]
    if not guest.target.isa.startswith("arm"):
        stacks = [stack for stack in stacks if "busybox" not in stack.frames[0].image]
    assert len({stack.tid for stack in stacks}) >= 200
    assert_whole(stacks, 99)
