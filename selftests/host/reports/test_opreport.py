# SPDX-License-Identifier: GPL-2.0
"""Tests opreport's layouts, notices and options."""
import pytest

from selftests.host.helpers.reporting import Report, opreport
from selftests.host.helpers.synthetic import Recording
from selftests.host.helpers.tracing import optrace


@pytest.fixture
def recording():
    result = Recording()
    result.mmap(5, 0x1000, 0x1000, "/no/app")
    result.mmap(5, 0x2000, 0x1000, "/no/lib.so")
    for address in (0x1000, 0x1000, 0x1000, 0x2000):
        result.sample(5, address)
    return result


def test_layout_by_image(recording):
    heading = ["  CPU_CYCLES:1000|", "  samples|      %|", "-" * 18]
    assert opreport("-n", data=recording.data).stdout.splitlines() == [
        *heading, "        4 100.000 app", *("\t" + line for line in heading),
        "\t        3 75.0000 app", "\t        1 25.0000 lib.so"]


def test_layout_by_symbol_with_a_threshold(recording):
    assert opreport("-nlf", "-t", "30", data=recording.data).stdout.splitlines() == [
        "samples  %        symbol name",
        "3        75.0000  (no symbols)"]


@pytest.mark.parametrize("flag, stream", [("-l", "stdout"), ("-n", "stderr"),
                                          ("--format=csv", "stderr")])
def test_every_report_shows_what_went_wrong(recording, flag, stream):
    recording.note("substitution=Time stands in for cycles.")
    recording.note("warning=CPU 1 has no counters.")
    recording.note("backend=poll")
    recording.side_band(13, recording.pack("Q", 17))
    recording.side_band(2, recording.pack("QQ", 0, 4))
    recording.side_band(5, bytes(24))
    text = getattr(opreport(flag, data=recording.data), stream)
    for expected in ("Time stands in", "CPU 1 has no", "approximate", "Lost samples: 17",
                     "Lost records: 4", "throttled: 1"):
        assert expected in text


def test_late_samples_have_their_weight_and_are_explained(recording):
    recording.sample(5, 0x2000, late=1)
    recording.sample(5, 0x2000, late=5)
    report = Report(data=recording.data)
    assert report.by("image", value="period") == {"app": 3000, "lib.so": 7000}
    assert ("Late samples: 60.0% of CPU_CYCLES stands for time with interrupts off or in a handler."
            " It is shown where interrupts came back on: lib.so 60.0%.") in report.warnings


def test_a_few_late_samples_are_not_mentioned(recording):
    for late in [0] * 200 + [1]:
        recording.sample(5, 0x1000, late=late)
    assert "Late" not in Report(data=recording.data).warnings


@pytest.mark.parametrize("figures, words", [
    ([(5000, 2), (7400, 3), (5000, 2)], "Times throttled: 3. Sampling paused for 17 ms of CPU time."
     " Counts 3 times as large would avoid that: 3000 in place of 1000."),
    ([(9000, 0)], "9 ms of CPU time. Polling ignores the count"),
    ([(0, 0), (0, 0)], "perf paused sampling 2 times, until its next tick; raise kernel.perf_"),
])
def test_throttling_is_given_with_its_cure(recording, figures, words):
    for pause_us, factor in figures:
        recording.side_band(5, recording.pack("QQQII", 0, 1, 1, pause_us, factor))
    assert words in Report(data=recording.data).warnings


def test_a_missing_binary_is_named_once_with_the_cure(recording):
    warnings = Report(data=recording.data).warnings
    lines = [line for line in warnings.splitlines() if "/no/app" in line]
    assert len(lines) == 1 and "--root" in lines[0]


def test_names_stay_text(recording):
    recording.comm(9, b'=a,"b"\x1b\n\xff\xc3\xa9')
    recording.sample(9, 0)
    assert "'=a,\"b\"\\x1b\\x0a\\xff\xe9" in Report(data=recording.data).by("app")
    assert "\x1b" not in opreport(data=recording.data).stdout


def test_session_folder(recording, tmp_path):
    assert opreport("--session-dir", tmp_path).returncode == 1
    (tmp_path / "samples/current").mkdir(parents=True)
    (tmp_path / "samples/current/perf.data").write_bytes(recording.data)
    assert Report("--session-dir", tmp_path).by("app") == {"app": 4}
    assert Report("--input", tmp_path).by("app") == {"app": 4}


@pytest.mark.parametrize("words, samples", [
    ("-V all", 4), ("--verbose debug,stats", 4), ("--verbose=all", 4), ("-V lib.so", 1)])
def test_topics_after_verbose_are_no_image(recording, words, samples):
    assert Report(*words.split(), data=recording.data).by("app") == {"app": samples}


@pytest.mark.parametrize("flag, status, cause", [
    ("--nonsense", 2, "--nonsense"), ("--format=xml", 2, "xml"), ("-t", 2, "needs a value"),
    ("--threshold=101", 2, "101"), ("--root=/no/such", 1, "/no/such"),
    ("--output-file=/dev/full", 1, "No space"),
])
def test_bad_options(recording, flag, status, cause):
    result = opreport(flag, data=recording.data)
    assert result.returncode == status and cause in result.stderr


def test_the_output_never_replaces_the_recording(recording, tmp_path):
    path, link = tmp_path / "a.data", tmp_path / "link"
    path.write_bytes(recording.data)
    link.symlink_to(path)
    result = opreport("--input", path, "--output-file", link)
    assert result.returncode == 1 and "is the input" in result.stderr
    assert "is the input" in optrace("dump", "samples", "--input", path, "--file", path,
                                     status=1).stderr
    assert path.read_bytes() == recording.data
