# SPDX-License-Identifier: GPL-2.0
"""Checks the window that hour.sh saved."""
import pytest

from selftests.guest.keep.saved import check_names, check_span
from selftests.support.checks import READERS


def test_it_holds_the_last_30_seconds(guest):
    check_span(guest.recording("hour"), 30, 2)


@pytest.mark.parametrize("reader", READERS)
def test_it_stands_alone(guest, reader):
    check_names(guest.recording("hour"), reader)
