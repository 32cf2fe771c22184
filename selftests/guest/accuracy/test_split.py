# SPDX-License-Identifier: GPL-2.0
"""Checks one event's samples against the split workload's known shares, and the guest's clock."""
import pytest

from selftests.support import checks
from selftests.support.stream import SAMPLE

PERF_TYPE_HARDWARE, PERF_TYPE_SOFTWARE = 0, 1


@pytest.fixture(scope="module")
def cycles(guest):
    return guest.recording("cycles")


def test_back_end(guest, cycles):
    assert cycles.backend == guest.backend
    assert cycles.stream.notes("backend")[-1] == guest.backend


def test_time_stands_in_only_without_counters(guest, cycles):
    event = checks.sampled_event(cycles)
    notes = " ".join(cycles.stream.notes("substitution"))
    if guest.backend == "timer":
        assert (event.type, event.name) == (PERF_TYPE_SOFTWARE, "TIMER")
        assert "nanosecond" in notes
    else:
        assert (event.type, event.config) == (PERF_TYPE_HARDWARE, 0)
        assert event.name in ("CPU_CYCLES", "CPU_CLK_UNHALTED")


@pytest.mark.parametrize("reader", checks.READERS)
def test_split(guest, cycles, reader):
    checks.check_split(checks.named_rows(cycles, reader), guest.backend)


def test_split_by_address(guest, cycles):
    rows = checks.rows_by_address(cycles, guest.workloads / "split",
                                  checks.sampled_event(cycles))
    checks.check_split(rows, guest.backend)


def test_sample_count(guest, cycles):
    event = checks.sampled_event(cycles)
    assert guest.backend == "poll" or event.period == 200000
    checks.check_count(cycles, event, *cycles.spans)


@pytest.mark.parametrize("reader", checks.READERS)
def test_readers_see_every_sample(cycles, reader):
    rows, samples = cycles.rows(reader), cycles.stream.samples
    assert sum(row.samples for row in rows) == len(samples)
    assert sum(row.period for row in rows) == sum(s.period for s in samples)
    assert {row.event for row in rows} == {samples[0].event.name}


def test_nothing_is_lost(cycles):
    checks.check_accounts(cycles)
    assert cycles.stream.lost_samples == 0
    assert cycles.total("sample_throttled") == 0


def test_flat_sample_size(guest, cycles):
    period_field = 8 if guest.backend == "poll" else 0
    sizes = {record.size for record in cycles.stream.of_type(SAMPLE)}
    assert max(sizes) <= 48 + period_field


def test_kernel_map(cycles):
    (kernel,) = [m for m in cycles.stream.maps
                 if m.name.startswith("[kernel.kallsyms]")]
    assert kernel.pid == -1
    assert kernel.build_id
    assert kernel.start <= kernel.pgoff < kernel.start + kernel.length
    assert all(sample.ip < kernel.start
               for sample in cycles.stream.samples if sample.user)


def test_no_slot_gives_1000_samples_a_second(guest):
    recording = guest.recording("default")
    event = checks.sampled_event(recording)
    assert recording.backend == "timer"
    assert (event.name, event.period) == ("TIMER", 1000000)
    checks.check_count(recording, event, *recording.spans)
