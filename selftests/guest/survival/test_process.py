# SPDX-License-Identifier: GPL-2.0
"""Checks the recordings and the JSON that process.sh left."""
import json
import re

import pytest

from selftests.support.readers import share
from selftests.vm.host import call


def test_the_recording_goes_on_after_ignored_signals(guest):
    assert share(guest.recording("ignored").perf_rows(), "heavy") > 30


def test_a_slow_reader_gets_every_sample(guest):
    recording = guest.recording("slow")
    written = int(re.search(r"operf: (\d+) samples", recording.output)[1])
    assert sum(row.samples for row in recording.perf_rows()) == written > 5000


@pytest.mark.parametrize("name", ["forward", "backward"])
def test_a_step_hides_no_replaced_program_and_invents_none(guest, name):
    ids = {each.name.rpartition("/")[2]: each.build_id
           for each in guest.recording(name).stream.maps}
    assert f"Build ID: {ids['untouched']}" in call("readelf", "--notes", guest.workloads / "split")
    assert bytes.fromhex(ids["replaced"]).startswith(b"replaced in the run")


@pytest.mark.parametrize("name", ["next_start", "on_request"])
def test_perf_reads_a_repaired_file(guest, name):
    recording = guest.recording(name)
    assert share(recording.perf_rows(), "heavy") > 30
    assert "The recording ends early" in recording.opreport_text()


def test_the_status_is_valid_json(guest):
    status = json.loads((guest.results / "status.json").read_text(encoding="utf-8"))
    assert status["session_dir"] == '/tmp/é\\xe9"\\\x01x'
