# SPDX-License-Identifier: GPL-2.0
"""Every sample or record that does not fit in a ring is counted as lost, exactly."""
import pytest

from selftests.host.helpers.tracing import info
from selftests.support import checks
from selftests.support.stream import EXIT, LOST_SAMPLES


@pytest.mark.parametrize("name", ["unread", "stalled"])
def test_received_equals_stored_plus_lost(guest, name):
    recording = guest.recording(name)
    assert recording.stream.lost_samples > 100
    assert len(recording.stream.samples) >= 50
    checks.check_accounts(recording)


def test_sampling_goes_on_after_a_loss(guest, full_speed):
    recording = guest.recording("stalled")
    assert len(recording.stream.of_type(LOST_SAMPLES)) >= 3
    for span in recording.spans:
        assert any(map(span.holds, recording.stream.samples))


@pytest.mark.parametrize("reader", checks.READERS)
def test_readers_take_a_lossy_recording(guest, reader):
    recording = guest.recording("stalled")
    assert sum(row.samples for row in recording.rows(reader)) == len(
        recording.stream.samples)


def test_default_rings_hold_1000_execs(guest):
    recording = guest.recording("execs")
    stream = recording.stream
    pids = {span.tid for span in recording.spans}
    assert len(pids) == (100 if guest.target.slow else 1000)
    assert recording.total("event_lost_overflow") == 0
    assert pids <= {comm.pid for comm in stream.comms if comm.exec}
    assert pids <= {m.pid for m in stream.maps if m.name.endswith("brief_a")}
    assert pids <= {pid for pid, *_ in stream.tasks(EXIT)}


def test_lost_side_band_is_counted_apart(guest):
    recording = guest.recording("side_band")
    assert recording.stream.lost_sideband > 100
    assert recording.stream.lost_samples == 0
    checks.check_accounts(recording)
    for total in ("sample_lost_no_mm", "sample_lost_no_mapping",
                  "bt_lost_no_mapping"):
        assert recording.total(total) == 0


@pytest.mark.parametrize("name", ["unread", "stalled", "side_band"])
def test_optrace_gives_the_modules_own_loss(guest, name):
    recording = guest.recording(name)
    found = info(recording.path, "--root", guest.root, "--check=0,1", "all", status=3)
    for key, total in (("lostSamples", "sample_lost_overflow"),
                       ("lostRecords", "event_lost_overflow")):
        assert found[0]["globalStats"][key] == recording.total(total)
        assert sum(each["threadStats"][key] for each in found) == recording.total(total)
    assert found[0]["globalStats"]["backend"] == recording.backend
