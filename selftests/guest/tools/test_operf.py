# SPDX-License-Identifier: GPL-2.0
"""Checks the recordings of operf.sh, with perf as the reader."""
import re

import pytest

from selftests.support.readers import perf_rows, share
from selftests.support.stream import Stream


def reported_samples(log):
    return int(re.search(r"operf: (\d+) samples", log.read_text())[1])


@pytest.mark.parametrize("name", ["children", "piped", "merged", "image", "interrupted"])
def test_split_is_found(guest, name):
    rows = perf_rows(guest.results / f"{name}.data", guest.root)
    heavy, light = share(rows, "heavy"), share(rows, "light")
    assert heavy / (heavy + light) == pytest.approx(0.75, abs=0.08)


def test_bystander_is_dropped(guest):
    samples = Stream(guest.results / "children.data").samples
    assert len(samples) == reported_samples(guest.results / "children.log")
    assert int((guest.results / "bystander.pid").read_text()) not in {s.pid for s in samples}


def test_image_filter_keeps_one_process(guest):
    assert len({s.pid for s in Stream(guest.results / "image.data").samples}) == 1


def test_merging_shrinks(guest):
    records = sum(row.samples for row in perf_rows(guest.results / "merged.data", guest.root))
    assert 0 < records < reported_samples(guest.results / "merged.log") / 2


def test_call_graphs_make_bigger_samples(guest):
    path = guest.results / "graph.data"
    assert path.stat().st_size > 64 * len(Stream(path).samples) > 0


@pytest.mark.parametrize("name, least", [("limited", 60000), ("full", 48000)])
def test_cut_recording_is_readable(guest, name, least):
    path = guest.results / f"{name}.data"
    assert least < path.stat().st_size <= 65536
    assert sum(row.samples for row in perf_rows(path, guest.root)) == len(Stream(path).samples) > 0
