# SPDX-License-Identifier: GPL-2.0
"""Checks the recordings that space.sh made on small file systems."""
import pytest

from selftests.support.readers import share


@pytest.mark.parametrize("name", ["stopped", "merged"])
def test_the_recording_is_whole_and_names_the_cause(guest, name):
    recording = guest.recording(name)
    assert recording.perf_rows()
    text = recording.opreport_text()
    assert "to leave the last 51 KiB of its file system" in text
    assert "was killed" not in text


def test_samples_are_kept_where_symbol_files_do_not_fit(guest):
    assert share(guest.recording("no_symbols").perf_rows(), "heavy") > 30
