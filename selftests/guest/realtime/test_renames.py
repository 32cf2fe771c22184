# SPDX-License-Identifier: GPL-2.0
"""Mappings that are named after their hook has returned all reach the recording."""
from selftests.support import checks


def test_every_mapping_has_its_path(guest):
    recording = guest.recording("renames")
    names = [mapping.name for mapping in recording.stream.maps]
    assert names.count("/mnt/host/workloads/plugin_a.so") == 2 * 500
    assert recording.stream.lost_sideband == 0
    checks.check_accounts(recording)
