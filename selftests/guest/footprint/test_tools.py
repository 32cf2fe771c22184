# SPDX-License-Identifier: GPL-2.0
"""Checks the size of the device tools that tools.sh copied out of the guest."""
from selftests.vm.host import call


def test_static_and_under_1_mib_stripped(guest, tmp_path):
    strip = guest.target.cross_compile + "strip"
    total = 0
    for tool in guest.results.glob("tool-*"):
        headers = call("readelf", "-lW", tool)
        assert "INTERP" not in headers
        call(strip, "-o", tmp_path / "stripped", tool)
        total += (tmp_path / "stripped").stat().st_size
    assert 0 < total < 1 << 20
