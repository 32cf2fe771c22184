# SPDX-License-Identifier: GPL-2.0
"""Checks the window that window.sh saved, after older parts had been dropped."""
import pytest

from selftests.guest.keep.saved import check_names, check_span
from selftests.support.checks import READERS


def test_it_holds_the_last_seconds(guest):
    check_span(guest.recording("running"), 6, 1.2)


@pytest.mark.parametrize("reader", READERS)
def test_it_stands_alone(guest, reader):
    check_names(guest.recording("running"), reader)
