# SPDX-License-Identifier: GPL-2.0
"""Checks the recordings of generated_code.sh."""
from selftests.support.stacks import Stacks, assert_whole


def test_frame_pointers_lead_through_generated_code(guest):
    stacks = [stack for stack in Stacks(guest, "generated").all
              if stack.frames[0].symbol == "callback"]
    assert_whole(stacks, 100)
    assert {("anon" in stack.frames[1].image, stack.frames[2].symbol)
            for stack in stacks} == {(True, "main")}
