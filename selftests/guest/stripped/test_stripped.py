# SPDX-License-Identifier: GPL-2.0
"""A stripped library gets its names from the right build, and never from another."""
import collections
import re
import shutil

import pytest

from selftests.host.helpers.reporting import Report
from selftests.host.helpers.simpleperf import each_sample, ndk_wrapper, own_module
from selftests.support.guest import parse_spans
from selftests.support.paths import HOST_BIN
from selftests.support.stream import Stream
from selftests.vm.host import call

LIBRARY = "/tmp/libwork.so"
NAMELESS = "(no symbols)"
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def root_with(guest, build, root):
    (root / "tmp").mkdir(parents=True)
    shutil.copy(guest.results / build, root / "tmp/libwork.so")
    return root


def recording_of(guest, name):
    return guest.results / name / "samples/current/perf.data"


def samples_by_truth(guest, name):
    """Count the user samples in each function, going by the times that the program logged."""
    stream = Stream(recording_of(guest, name))
    counts = {span.symbol: sum(sample.user and span.holds(sample) for sample in stream.samples)
              for span in parse_spans((guest.results / f"{name}.out").read_text())}
    assert min(counts.values()) > 100
    return {symbol: pytest.approx(count, abs=3) for symbol, count in counts.items()}


def report_on_library(guest, name, *options):
    report = Report(f"--session-dir={guest.results / name}", *options, "lib-image:libwork.so")
    counts = collections.Counter()
    for symbol, count in report.by("symbol").items():
        counts[NAMELESS if symbol.startswith("libwork.so@0x") else symbol] += count
    return {symbol: count for symbol, count in counts.items()
            if count > 3 or symbol.endswith("_work")}, report.warnings


def build_id_of(path):
    return re.search(r"Build ID: (\w+)", call("readelf", "-n", path))[1]


def test_unstripped_copy_gives_the_names(guest, tmp_path):
    truth = samples_by_truth(guest, "steady")
    board = root_with(guest, "old.stripped", tmp_path / "board")
    built = root_with(guest, "old.so", tmp_path / "built")
    assert report_on_library(guest, "steady", "-R", board)[0] == {NAMELESS: truth["old_work"]}
    assert report_on_library(guest, "steady", "-R", built)[0] == truth
    assert report_on_library(guest, "steady", "-R", board, "-p", built)[0] == truth


@pytest.mark.parametrize("option", ["-R", "-p"])
def test_another_build_is_flagged(guest, tmp_path, option):
    names, warnings = report_on_library(guest, "steady", option,
                                        root_with(guest, "new.so", tmp_path))
    assert names == {NAMELESS: samples_by_truth(guest, "steady")["old_work"]}
    assert re.search(f"mismatch.*{build_id_of(guest.results / 'old.so')} was recorded", warnings)


@pytest.mark.parametrize("name", ["replaced", "raced"])
def test_replaced_in_mid_run(guest, tmp_path, name):
    truth = samples_by_truth(guest, name)
    names, warnings = report_on_library(guest, name, "-R", root_with(guest, "new.so", tmp_path))
    assert names == {NAMELESS: truth["old_work"], "new_work": truth["new_work"]}
    assert re.search("libwork.so.*mismatch", warnings)


def test_archive_of_both_builds_needs_nothing_else(guest, tmp_path):
    old, new = (root_with(guest, f"{build}.so", tmp_path / build) for build in ("old", "new"))
    call(HOST_BIN / "oparchive", f"--session-dir={guest.results / 'replaced'}",
         "-R", new, "-p", old, "-o", tmp_path / "bundle")
    shutil.rmtree(old)
    shutil.rmtree(new)
    counts = Report(f"archive:{tmp_path / 'bundle'}").by("symbol")
    listing = call(HOST_BIN / "opannotate", "-a", f"archive:{tmp_path / 'bundle'}")
    for symbol, expected in samples_by_truth(guest, "replaced").items():
        assert counts[symbol] == expected
        assert re.search(rf"<{symbol}>: /\* {symbol} total: +{counts[symbol]} ", listing)


@pytest.mark.parametrize("mode", ["--assembly", "--source"])
def test_module_is_annotated(guest, mode):
    listing = call(HOST_BIN / "opannotate", mode, "lib-image:*oprofile*", "-p", guest.results,
                   f"--session-dir={guest.results / 'steady'}")
    totals = [int(count) for count in re.findall(r"total: +(\d+)", listing)]
    assert sum(map(int, re.findall(r"^ *(\d+) +[\d.]+ :", listing, re.M))) == sum(totals) > 0
    assert "(bad)" not in listing


@pytest.mark.parametrize("client", [ndk_wrapper, own_module.ReportLib])
def test_drop_in_reads_the_session(guest, tmp_path, client):
    path = recording_of(guest, "steady")
    with client(path) if client is ndk_wrapper else client(record_file=path) as lib:
        lib.SetSymfs(str(root_with(guest, "old.so", tmp_path)))
        assert re.match(r"\S*operf -e CPU_CYCLES:50000 .* /tmp/libwork.so$", lib.GetRecordCmd())
        assert lib.GetArch() == "armv7l"
        assert lib.MetaInfo()["backend"] == guest.backend
        assert lib.GetBuildIdForPath(LIBRARY) == "0x" + build_id_of(guest.results / "old.so")
        assert re.fullmatch("0x[0-9a-f]{40}", lib.GetBuildIdForPath("[kernel.kallsyms]"))
        samples = list(each_leaf(lib))

    assert [(time, ip) for time, ip, *_ in samples] == sorted(
        (sample.time, sample.ip) for sample in Stream(path).samples)
    assert {event for _, _, event, *_ in samples} == {"CPU_CYCLES"}
    names = collections.defaultdict(collections.Counter)
    for *_, image, chain in samples:
        names[image.rpartition("/")[2]][chain[0]] += 1
    assert names["libwork.so"]["old_work"] == samples_by_truth(guest, "steady")["old_work"]
    assert any("clock_gettime" in name for name in names["[vdso]"])
    kallsyms = path.with_name("kallsyms").read_text()
    in_module = set(re.findall(r" (\S+)\t\[oprofile\]", kallsyms))
    assert names["[oprofile]"] and set(names["[oprofile]"]) <= in_module
    assert names["[kernel.kallsyms]"]["vfs_read"]


def test_drop_in_unwinds_copied_stacks(guest, tmp_path):
    root = root_with(guest, "old.so", tmp_path)
    (root / "mnt").symlink_to(guest.root / "mnt")
    with ndk_wrapper(recording_of(guest, "steady")) as lib:
        lib.SetSymfs(str(root))
        chains = [chain[:3] for *_, chain in each_leaf(lib) if chain[0] == "old_work"]
    # run() ends in a tail call, so it has no frame. A chain may be truncated, but never wrong.
    truth = ["old_work", "work_in", "main"]
    assert all(chain == truth[:len(chain)] for chain in chains)
    assert chains.count(truth) > 0.9 * len(chains) > 100


def each_leaf(lib):
    for sample, event, symbols in each_sample(lib):
        yield (sample.time, sample.ip, event, symbols[0].dso_name,
               [symbol.symbol_name for symbol in symbols])
