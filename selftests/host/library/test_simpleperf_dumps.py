# SPDX-License-Identifier: GPL-2.0
"""The NDK's unmodified wrapper gets the same samples from our library as from simpleperf's."""
import collections
import csv
import gzip
import struct

import pytest

from selftests.host.helpers.simpleperf import RECORDINGS, each_sample, ndk_wrapper

SAMPLE_CPU = 0x80
CPU_COLUMN = 4


def read_manifest():
    with open(RECORDINGS / "MANIFEST.tsv") as manifest:
        return list(csv.reader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]


if not RECORDINGS.exists():
    pytest.skip(f"there is no {RECORDINGS}; set COMPAT_DIR", allow_module_level=True)


def simpleperf_file(name):
    return ndk_wrapper(RECORDINGS / f"simpleperf-perf{name}.data")


def frame_line(ip, symbol):
    mapping = symbol.mapping[0]
    return (f"\t{ip:x}\t{symbol.dso_name.decode()}\t{symbol.vaddr_in_file:x}"
            f"\t{symbol.symbol_name.decode()}\t{symbol.symbol_addr:x}\t{symbol.symbol_len:x}"
            f"\t{mapping.start:x}\t{mapping.end:x}\t{mapping.pgoff:x}")


def dump(lib):
    lib.convert_to_str = False      # the wrapper's converted copies lack symbol_len
    while sample := lib.GetNextSample():
        yield "\t".join(map(str, (
            lib.GetEventOfCurrentSample().name.decode(), sample.time, sample.pid, sample.tid,
            sample.cpu, sample.in_kernel, sample.period, sample.thread_comm.decode())))
        yield frame_line(sample.ip, lib.GetSymbolOfCurrentSample())
        chain = lib.GetCallChainOfCurrentSample()
        yield from (frame_line(entry.ip, entry.symbol) for entry in chain.entries[:chain.nr])


def records_cpu(path):
    data = path.read_bytes()
    (first_attr,) = struct.unpack_from("<Q", data, 24)
    return struct.unpack_from("<Q", data, first_attr + 24)[0] & SAMPLE_CPU


def with_cpu_zeroed(line):
    fields = line.split("\t")
    if fields[0]:
        fields[CPU_COLUMN] = "0"
    return "\t".join(fields)


@pytest.mark.parametrize("name", sorted(path.name for path in RECORDINGS.glob("expected/*.gz")))
def test_dump(name):
    path = RECORDINGS / name.partition(".r17")[0]
    expected = gzip.decompress((RECORDINGS / "expected" / name).read_bytes()).decode().splitlines()
    if not records_cpu(path):
        expected = map(with_cpu_zeroed, expected)
    with ndk_wrapper(path) as lib:
        lib.ShowArtFrames("-art" in name)
        for number, (ours, theirs) in enumerate(zip(dump(lib), expected, strict=True), 1):
            assert ours == theirs, f"line {number}"


def totals(lib):
    sums = collections.defaultdict(lambda: [0, 0])
    while sample := lib.GetNextSample():
        row = sums[lib.GetEventOfCurrentSample().name]
        row[0] += 1
        row[1] += sample.period
    return {name: f"{count}:{period}" for name, (count, period) in sums.items()}


@pytest.mark.parametrize("row", [row for row in read_manifest() if "offcpu" not in row[0]],
                         ids=lambda row: row[0])
def test_totals_also_of_files_that_the_original_cannot_read(row):
    column = row[8] if "add_counter" in row[0] else row[9]
    expected = [":".join(event.replace("=", ":").split(":")[-2:])
                for event in column.split(";") if ":" in event]
    with ndk_wrapper(RECORDINGS / row[0]) as lib:
        assert sorted(totals(lib).values()) == sorted(expected)


def test_cpus():
    with simpleperf_file("") as lib:
        cpus = collections.Counter(sample.cpu for sample, _, _ in each_sample(lib))
    assert (cpus.total(), cpus[2]) == (2409, 603)
    assert sum(cpus[cpu] for cpu in (2, 3, 4, 5, 6, 16)) == 1806


def test_build_id_and_features_between_samples():
    with simpleperf_file("_with_symbols") as lib:
        for _ in range(35):
            lib.GetNextSample()
        assert lib.GetBuildIdForPath("/data/t2") == "0x70f1fe24500fc8b0d9eb477199ca1ca21acca4de"
        assert lib.GetBuildIdForPath("/data/t3") == ""
        assert lib.GetArch() == "x86_64" and "record" in lib.GetRecordCmd()
        assert len(list(each_sample(lib))) == 900


def periods_by(lib, field):
    """Sum the periods by a field of the symbols, with callees included and without."""
    inclusive, own = collections.Counter(), collections.Counter()
    for sample, _, symbols in each_sample(lib):
        names = [getattr(symbol, field).partition("(")[0].rpartition("/")[2] for symbol in symbols]
        inclusive.update(dict.fromkeys(names, sample.period))
        own[names[0]] += sample.period
    return inclusive, own


def test_old_off_cpu_recording():
    with simpleperf_file("_with_trace_offcpu") as lib:
        assert lib.MetaInfo()["event_type_info"] == "cpu-cycles,0,0\nsched:sched_switch,2,47"
        inclusive, own = periods_by(lib, "symbol_name")
    assert inclusive["SleepFunction"] / own.total() > 0.3


def test_new_off_cpu_recording_is_mixed():
    with simpleperf_file("_with_trace_offcpu_v2") as lib:
        assert totals(lib) == {"cpu-clock:u": "299:396124304"}


@pytest.mark.parametrize("field, name, expected", [
    ("dso_name", "libart.so", (63500000, 43250000)),
    ("symbol_name", "MterpInvokeVirtual", (51500000, 2500000))])
def test_android_app(field, name, expected):
    with simpleperf_file("_display_bitmaps") as lib:
        lib.ShowArtFrames(True)
        inclusive, own = periods_by(lib, field)
    assert (inclusive[name], own[name]) == expected


def test_counter_group():
    sums = collections.Counter()
    with simpleperf_file("_with_add_counter") as lib:
        for sample, event, symbols in each_sample(lib):
            sums[symbols[0].symbol_name, event] += sample.period
    assert (sums["_dl_addr", "cpu-cycles"], sums["_dl_addr", "instructions"]) == (175099, 140443)
