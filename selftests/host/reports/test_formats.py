# SPDX-License-Identifier: GPL-2.0
"""Tests opreport's CSV, JSON and folded formats. The tests of pprof and HTML are in peers/."""
import json
import re

import pytest

from selftests.host.helpers.named import MARKUP, Named, call_tree
from selftests.host.helpers.public import PUBLIC, needs_public
from selftests.host.helpers.reporting import Report, opreport
from selftests.host.helpers.synthetic import Recording


def test_folded(tmp_path):
    result = opreport("--format=folded", call_tree("a;b\n", "f(int, char)").save(tmp_path))
    assert sorted(result.stdout.splitlines()) == [
        "a:b\\x0a;[cut];lost 1", "a:b\\x0a;main;f(int, char) 3", "a:b\\x0a;main;walk 2",
        "a:b\\x0a;main;walk;walk;walk;f(int, char) 4"]
    assert "Whole call stacks: 90.00%" in result.stderr


def test_folded_never_mixes_events(tmp_path):
    recording = Named()
    recording.event(2, "MISSES", 500)
    source = recording.stack(1, "b", event=2).stack(1, "a").save(tmp_path)
    first = opreport("--format=folded", source)
    assert first.stdout == "app;a 1\n" and "event:MISSES" in first.stderr
    assert opreport("--format=folded", source, "event:MISSES").stdout == "app;b 1\n"


def test_json(tmp_path):
    recording = call_tree(b'"\\\xff', MARKUP)
    recording.side_band(13, recording.pack("Q", 17))
    report = json.loads(opreport("-c", "--format=json", recording.save(tmp_path)).stdout)
    event, = report["events"]
    row = event["rows"][0]
    assert (event["event"], event["samples"], event["period"]) == ("CPU_CYCLES", 10, 10000)
    assert (row["app"], row["symbol"], row["percent"]) == ('"\\\\xff', MARKUP, 70)
    assert {caller["symbol"]: caller["samples"] for caller in row["callers"]} == {
        "main": 3, "walk": 4}
    assert report["stacks"] == {"whole": 9, "cut": 1}
    assert report["recordings"][0]["lost_samples"] == 17


def test_csv_of_calls(tmp_path):
    calls = Report("-c", "-i", "walk", call_tree().save(tmp_path)).by("symbol", "caller")
    assert calls == {"walk ": 2, "walk main": 6, "walk walk": 4}


def test_recordings_merge_by_name(tmp_path):
    sources = [Named().stack(1, "main", "a").stack(2, "main", "b").save(tmp_path, "one"),
               Named().stack(4, "c").stack(8, "main", "b").save(tmp_path, "two")]
    assert [(row["symbol"], row["samples"]) for row in Report(*sources).rows] == [
        ("b", "10"), ("c", "4"), ("a", "1")]
    assert "app;main;b 10\n" in opreport("--format=folded", *sources).stdout
    assert opreport(*sources).stdout.count("Recording: ") == 2


def test_a_binary_that_two_recordings_lack_is_named_once(tmp_path):
    recording = Recording()
    recording.mmap(5, 0x1000, 0x1000, "/no/app")
    recording.sample(5, 0x1000)
    (tmp_path / "data").write_bytes(recording.data)
    report = Report(*["--input", tmp_path / "data"] * 2)
    assert report.by("image") == {"app": 2} and report.warnings.count("/no/app") == 1


@pytest.mark.parametrize("name, flag", [("csv", "--accumulated"), ("folded", "--details"),
                                        ("html", "--threshold=1"), ("pprof", "--sort=vma")])
def test_an_option_without_effect_says_so(tmp_path, name, flag):
    result = opreport(f"--format={name}", flag, "-o", tmp_path / "out", call_tree().save(tmp_path))
    assert result.returncode == 0
    assert f"{flag.partition('=')[0]} has no effect on {name}" in result.stderr


@pytest.mark.parametrize("name", ["text", "csv", "json", "folded", "pprof", "html"])
def test_no_samples_and_a_full_disk(tmp_path, name):
    empty = opreport(f"--format={name}", "-o", tmp_path / "out", data=Recording().data)
    assert empty.returncode == 0 and "no samples" in empty.stderr
    full = opreport(f"--format={name}", "-o", "/dev/full", call_tree().save(tmp_path))
    assert full.returncode == 1 and "No space" in full.stderr


def test_html_has_no_name_as_markup_and_needs_no_other_file(tmp_path):
    page = opreport("--format=html", call_tree("<!--<script>", MARKUP).save(tmp_path)).stdout
    assert page.count("<script") == page.count("</script>") == 2
    assert not re.search(r"<img|https?:|@import|url\(", page)


@needs_public
def test_stacks_of_a_public_recording():
    """simpleperf's own test gives this function 51,500,000 ns with its callees."""
    folded = opreport("--format=folded", "--input", PUBLIC / "simpleperf-perf_display_bitmaps.data")
    assert "Whole call stacks: unknown" in folded.stderr
    stacks = [line.rpartition(" ") for line in folded.stdout.splitlines()]
    assert 250000 * sum(int(count) for frames, _, count in stacks
                        if "MterpInvokeVirtual" in frames.split(";")) == 51500000
