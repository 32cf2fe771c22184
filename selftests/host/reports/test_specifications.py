# SPDX-License-Identifier: GPL-2.0
"""Profile specifications choose samples, sessions and archives."""
import pytest

from selftests.host.helpers.named import Named
from selftests.host.helpers.programs import Program
from selftests.host.helpers.public import PUBLIC, needs_public
from selftests.host.helpers.reporting import Report, opreport
from selftests.host.helpers.synthetic import Recording


@pytest.fixture(scope="module")
def data():
    """Each kind of sample occurs a different power of two times, so a total shows which matched."""
    recording = Recording()
    recording.event(2, "MISSES", 500)
    for pid, app in ((5, "/no/bin/sh"), (6, "/no/bin/gzip")):
        recording.mmap(pid, 0x1000, 0x1000, app)
        recording.mmap(pid, 0x2000, 0x1000, "/no/lib/libc.so")
    for count, pid, address, options in [(1, 5, 0x1000, {}), (2, 5, 0x2000, {"tid": 7}),
                                         (4, 6, 0x1000, {"cpu": 2}), (8, 6, 0x2000, {"event": 2})]:
        for _ in range(count):
            recording.sample(pid, address, **options)
    return recording.data


@pytest.mark.parametrize("operands, samples", [
    ("sh", 1 + 2), ("/no/bin/gzip", 4 + 8), ("./bin/sh", 1 + 2), ("lib*", 2 + 8),
    ("sh libc.so", 1 + 2 + 8), ("image:sh,gzip", 15), ("image:sh lib-image:*libc*", 2),
    ("lib-image:gzip", 4), ("image-exclude:libc.so", 1 + 4), ("image-exclude:*/sh", 4 + 8),
    ("event:misses", 8), ("count:1000", 7), ("unit-mask:0", 15), ("tgid:5", 1 + 2), ("tid:7", 2),
    ("cpu:1-3", 4), ("cpu:0,2 tgid:6", 4 + 8), ("-x", 1 + 4)])
def test_choice_of_samples(data, operands, samples):
    assert sum(Report(*operands.split(), data=data).by("event").values()) == samples


def test_merging_libraries_drops_the_applications(data):
    assert opreport("-n", "-m", "lib", "event:CPU_CYCLES", data=data).stdout.splitlines()[3:] == [
        "        4 57.1429 gzip", "        2 28.5714 libc.so", "        1 14.2857 sh"]


@pytest.mark.parametrize("operands, status, cause", [
    ("colour:red", 2, "unknown tag"), ("cpu:one", 2, "'one'"), ("tid:", 2, "empty"),
    ("cpu:3-1", 2, "3-1"), ("{ sh", 2, "not closed"), ("{sh}", 2, "blanks"),
    ("{ } { } { }", 2, "OLD"), ("} {", 2, "OLD"), ("-c { } { }", 2, "comparison"),
    ("perf.data", 1, "--input"), ("cpu:9", 1, "none of the 15 samples"),
    ("-s size", 2, "app-name"), ("-m some", 2, "unitmask"), ("-X", 2, "json")])
def test_bad_specifications(data, operands, status, cause):
    result = opreport(*operands.split(), data=data)
    assert (result.returncode, result.stdout) == (status, "") and cause in result.stderr


def test_sessions(tmp_path):
    for count, name in ((1, "current"), (2, "run1"), (4, "run2")):
        Named().stack(count, "main").save(tmp_path, name)
    for operands, count in [([], 1), (["session:run1"], 2), (["session:current,run2"], 5),
                            (["session:run*", "session-exclude:run1"], 4)]:
        rows = Report("--session-dir", tmp_path, *operands).rows
        assert [(row["symbol"], row["samples"]) for row in rows] == [("main", str(count))]
    result = opreport("--session-dir", tmp_path, "session:current,run3")
    assert result.returncode == 1 and "no session named run3" in result.stderr


def test_an_archive_is_the_root_too(tmp_path):
    folder = tmp_path / "var/lib/oprofile/samples/current"
    folder.mkdir(parents=True)
    recording = Program(tmp_path / "app").recording("heavy", path="/app")
    (folder / "perf.data").write_bytes(recording.data)
    assert Report(f"archive:{tmp_path}", tmp_path / "app").by("symbol") == {"heavy": 1}
    assert "no session in the archive" in opreport(f"archive:{folder}").stderr


@needs_public
@pytest.mark.parametrize("cpus, samples", [("2", 603), ("2-6,16", 1806)])
def test_cpus_of_a_public_recording(cpus, samples):
    report = Report("--input", PUBLIC / "simpleperf-perf.data", f"cpu:{cpus}")
    assert report.by("event") == {"cpu-cycles": samples}
