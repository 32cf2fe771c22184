# SPDX-License-Identifier: GPL-2.0
"""Both kinds of core are in the profile, and the report names a CPU that lacks an event."""
import pytest


@pytest.mark.parametrize("cpu, image", [(0, "split"), (1, "branchy")])
def test_each_cluster_has_its_load(guest, cpu, image):
    rows = guest.recording("mixed").opreport_rows(f"cpu:{cpu}", "event:CPU_CYCLES")
    assert max(rows, key=lambda row: row.samples).image == image


def test_the_missing_cpu_is_named(guest):
    recording = guest.recording("mixed")
    _, specific = recording.stream.events
    assert {s.cpu for s in recording.stream.samples if s.event is specific} == {0}
    assert f"{specific.name} does not cover CPU 1," in recording.opreport_text()
