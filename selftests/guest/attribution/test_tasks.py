# SPDX-License-Identifier: GPL-2.0
"""Each sample is reported under the program and function that the workload logged for that time."""
from collections import Counter, defaultdict

import pytest

from selftests.support import checks
from selftests.support.stream import EXIT, FORK

FUNCTIONS = [("brief_a", "work_a"), ("brief_b", "work_b"),
             ("churn", "forked_work"), ("churn", "thread_work"),
             ("plugin_a.so", "plugin_a"), ("plugin_b.so", "plugin_b"),
             ("churn", "older_work")]


@pytest.fixture(scope="module", params=["cat", "daemon"])
def recording(request, guest):
    return guest.recording(request.param)


def logged_samples(recording):
    """Count user samples by the function that their thread's log names for that time."""
    spans = defaultdict(list)
    for span in recording.spans:
        spans[span.tid].append(span)
    return Counter((span.image, span.symbol)
                   for sample in recording.stream.samples if sample.user
                   for span in spans[sample.tid] if span.holds(sample))


@pytest.mark.parametrize("reader", checks.READERS)
def test_99_percent_get_their_image_and_symbol(recording, reader):
    named = Counter()
    for row in recording.rows(reader):
        named[row.image, row.symbol] += row.samples
    logged = logged_samples(recording)
    for function in FUNCTIONS:
        assert logged[function] > 100, function
        assert named[function] == pytest.approx(logged[function],
                                                rel=0.01), function


def test_every_task_is_announced(recording):
    stream = recording.stream
    tids = defaultdict(set)
    for span in recording.spans:
        tids[span.symbol].add(span.tid)
    execs = tids["work_a"] | tids["work_b"]
    born = execs | tids["forked_work"] | tids["thread_work"]
    assert len(born) == 400
    for kind in (FORK, EXIT):
        assert born <= {tid for _, _, tid, _ in stream.tasks(kind)}
    assert execs == {comm.tid for comm in stream.comms
                     if comm.exec and comm.name.startswith("brief_")}
    assert tids["thread_work"] == {comm.tid for comm in stream.comms
                                   if comm.name == "renamed" and not comm.exec}
    checks.check_accounts(recording)


def test_the_libraries_shared_an_address(recording):
    starts = [{m.start for m in recording.stream.maps if m.name.endswith(name)}
              for name in ("plugin_a.so", "plugin_b.so")]
    assert starts[0] & starts[1]
