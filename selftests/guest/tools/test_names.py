# SPDX-License-Identifier: GPL-2.0
"""Checks that each reader shows the event names that names.sh recorded with."""
import pytest


@pytest.mark.parametrize("reader", ["perf", "opreport"])
@pytest.mark.parametrize("name, events", [
    ("operf", {"INST_RETIRED", "inst_retired.any_p", "BR_INST_RETIRED.ALL_BRANCHES"}),
    ("daemon", {"INST_RETIRED.ANY_P", "BR_INST_RETIRED.ALL_BRANCHES", "BR_INST_RETIRED"}),
])
def test_recording_has_the_users_names(guest, reader, name, events):
    assert {row.event for row in guest.recording(name).rows(reader)} == events
