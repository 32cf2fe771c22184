# SPDX-License-Identifier: GPL-2.0
"""Checks the size of the musl build of the tools, and its recording."""
import pytest

from selftests.support.readers import opreport_rows, share
from selftests.vm.host import call


def test_static_and_under_300_kib(guest):
    tools = guest.results / "musl-tools"
    assert "INTERP" not in call("readelf", "-lW", tools)
    assert tools.stat().st_size < 300 * 1024


def test_symbols_are_found_on_the_host(guest):
    rows = opreport_rows(guest.results / "musl.data", guest.root)
    heavy, light = share(rows, "heavy"), share(rows, "light")
    assert heavy / (heavy + light) == pytest.approx(0.75, abs=0.08)
