# SPDX-License-Identifier: GPL-2.0
"""A rule ends with its code, and the recorder still knows code that is gone."""
import pytest

from selftests.support.stacks import Stacks, assert_whole


@pytest.mark.parametrize("name", ["libraries", "one_pid"])
def test_each_library_gets_rules_of_its_own(guest, name):
    recorded = Stacks(guest, name)
    recording = recorded.recording
    assert len(recording.spans) == 3 and len({span.tid for span in recording.spans}) == 1
    assert len({line for line in recording.output.splitlines() if line.startswith("at ")}) == 1
    for span in recording.spans:
        stacks = [stack for stack in recorded.all if span.holds(stack)
                  and stack.frames[0].symbol == "inner"]
        assert len(stacks) >= 200
        assert_whole(stacks, 100)
        assert {(stack.frames[1].symbol, stack.frames[1].image.split("/")[-1])
                for stack in stacks} == {("work", span.image.removeprefix("./"))}
    # A stale rule would fail at every sample of the second library, which is a third of all.
    assert recording.total("unwind_rule_miss") < 0.25 * recording.total("unwind_rule_hit")


def test_short_programs_keep_their_stacks(guest):
    recorded = Stacks(guest, "short")
    assert recorded.recording.total("sample_lost_overflow") == 0
    assert_whole([stack for stack in recorded.all
                  if not stack.in_kernel and "libc" not in stack.frames[0].image
                  and "busybox" not in stack.frames[0].image], 90)
