# SPDX-License-Identifier: GPL-2.0
"""Checks the recordings of generated_code.sh."""
import pytest

from selftests.support.stacks import Stacks, assert_whole


@pytest.mark.parametrize("name", ["generated", "rewritten"])
def test_frame_pointers_lead_through_generated_code(guest, name):
    stacks = [stack for stack in Stacks(guest, name).all
              if stack.frames[0].symbol == "callback"]
    assert_whole(stacks, 100)
    assert {("anon" in stack.frames[1].image, stack.frames[2].symbol)
            for stack in stacks} == {(True, "main")}


def test_each_rewrite_voids_the_rules(guest):
    once, sixty_times = (guest.recording(name).total("unwind_rule_miss")
                         for name in ("generated", "rewritten"))
    assert sixty_times >= once + 50
