# SPDX-License-Identifier: GPL-2.0
"""What the hooks did not see is made up for, or counted at once."""


def test_only_the_process_that_called_exec_is_marked(guest):
    recording = guest.recording("between")
    unchanged, changed = (span.tid for span in recording.spans)
    comms = [comm for comm in recording.stream.comms if comm.name == "churn"]
    assert [(comm.tid, comm.exec) for comm in comms] == [
        (unchanged, False), (unchanged, False), (changed, True)]


def test_the_new_program_gets_the_samples(guest):
    recording = guest.recording("between")
    rows = [row for row in recording.opreport_rows() if row.symbol == "older_work"]
    assert {row.app.split("/")[-1] for row in rows} == {"churn"}


def test_missed_probes_are_in_the_stream_before_the_stop(guest):
    assert guest.recording("missed_before_stop").stream.lost_sideband == 7
    assert guest.recording("missed").stream.lost_sideband == 7


def test_a_report_advises_no_larger_buffer_for_missed_probes(guest):
    text = guest.recording("advice").opreport_text()
    assert "Missed records: 7" in text and "buffer_size" not in text


def test_each_mapping_has_the_path_of_its_moment(guest):
    names = [mapping.name for mapping in guest.recording("renamed").stream.maps
             if "/first" in mapping.name or "/second" in mapping.name]
    assert ["/".join(name.split("/")[-2:]) for name in names] == [
        "old/first", "old/first", "old/second", "new/second", "/second", "/second (deleted)"]
