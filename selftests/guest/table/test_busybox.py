# SPDX-License-Identifier: GPL-2.0
"""Checks the recordings of busybox.sh."""
import pytest

from selftests.support.stacks import Stacks, assert_whole


@pytest.mark.parametrize("applet", ["gzip", "sh"])
def test_busybox_stacks_are_whole(guest, applet):
    assert_whole([stack for stack in Stacks(guest, applet).all if not stack.in_kernel], 99)
