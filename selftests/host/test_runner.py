# SPDX-License-Identifier: GPL-2.0
"""Tests that the runner never counts a broken test as passed, nor accepts an unlisted skip."""
import pytest

from selftests.runner.host import run_pytest
from selftests.runner.ktap import parse_collection, parse_program
from selftests.runner.main import find_jobs
from selftests.runner.results import Result, skip
from selftests.runner.skips import reject_unexpected_skips
from selftests.support.targets import load_targets


def outcomes(results):
    return [result.outcome for result in results]


@pytest.mark.parametrize("output, succeeded, expected", [
    ("1..2\nok 1 a\nok 2 - b\n", True, ["passed", "passed"]),
    ("ok 1 a\n1..1\n", True, ["passed"]),
    ("1..2\nnot ok 1 a\nok 2 b\n", False, ["failed", "passed"]),
    ("1..1\nnot ok 1 a # SKIP why\n", True, ["failed"]),
    ("1..1\nok 1 a # SKIP no PMU\n", True, ["skipped"]),
    ("1..1\nok 1 # SKIP no PMU\n", True, ["skipped"]),
    ("1..0 # SKIP no PMU\n", True, ["skipped"]),
    ("1..1\nok 1 a # SKIP\n", True, ["failed"]),
    ("1..0\n", True, ["failed"]),
    ("", True, ["failed"]),
    ("ok 1 a\n", True, ["passed", "failed"]),
    ("1..2\nok 1 a\n", True, ["passed", "failed"]),
    ("1..1\nok 1 a\n", False, ["passed", "failed"]),
    ("1..1\n# ok 1 a\n", True, ["failed"]),
])
def test_ktap(output, succeeded, expected):
    assert outcomes(parse_program("p", output, succeeded)) == expected


def test_a_guest_that_dies_fails_the_remaining_programs():
    output = ("TAP version 13\n1..3\n"
              "# selftests: c: one\n# 1..1\n# # the log\n# not ok 1 a\n"
              "not ok 1 selftests: c: one # exit=1\n"
              "# selftests: c: two\n# 1..1\n# ok 1 a\n")
    results = parse_collection("c", "c", ["one", "two", "three"], output)
    assert outcomes(results) == ["failed"] * 3
    assert "the log" in results[0].detail


@pytest.mark.parametrize("source, expected", [
    ("def test_a(): pass", ["passed"]),
    ("def test_a(): assert 0", ["failed"]),
    ("import pytest\ndef test_a(): pytest.skip('why')", ["skipped"]),
    ("import pytest\npytest.skip('why', allow_module_level=True)", ["skipped"]),
    ("import os\ndef test_a(): os._exit(0)", ["failed"]),
    ("import no_such_module", ["failed"]),
    ("", ["failed"]),
])
def test_pytest(tmp_path, source, expected):
    file = tmp_path / "test_sample.py"
    file.write_text(source)
    assert outcomes(run_pytest("p", [file], tmp_path / "run")) == expected


@pytest.mark.parametrize("name, reason, expected", [
    ("[armv7 --icount=1] c:p: one[a]", "no PMU", "skipped"),
    ("[i386] c:p: one[b]", "no PMU", "skipped"),
    ("[armv7-perf --icount=1] c:p: one[a]", "no PMU", "failed"),
    ("[armv7] c:p: two[a]", "no PMU", "failed"),
    ("[armv7] c:p: one[a]", "no PMU today", "failed"),
])
def test_only_listed_skips_are_accepted(tmp_path, name, reason, expected):
    listing = tmp_path / "list"
    listing.write_text("# *\n\n[{armv7,i386}] c:p: one[*] # SKIP no PMU\n")
    results = reject_unexpected_skips([skip(name, reason), Result("other", "passed")], listing)
    assert outcomes(results) == [expected, "passed"]


def test_an_unexpected_skip_names_the_line_that_accepts_it(tmp_path):
    listing = tmp_path / "list"
    listing.touch()
    skipped = [skip("[x86_64 --qemu '-trace a_*'] c: test_a[1.5+]", "two\nlines (why?)")]
    (failed,) = reject_unexpected_skips(skipped, listing)
    listing.write_text(failed.detail.splitlines()[-1])
    assert listing.read_text() == "[x86_64] c: test_a[1.5+] # SKIP two lines (why?)"
    assert reject_unexpected_skips(skipped, listing) == skipped


def test_tests_may_skip_for_compat_dir_only_if_it_is_absent(tmp_path):
    compat_dir = tmp_path / "compat"
    skipped = [skip("a", f"{compat_dir}/file is missing"), skip("b", "set COMPAT_DIR")]
    assert reject_unexpected_skips(skipped, compat_dir=compat_dir) == skipped
    compat_dir.mkdir()
    assert outcomes(reject_unexpected_skips(skipped, compat_dir=compat_dir)) == ["failed"] * 2


def test_ci_runs_all_of_make_check_and_less_than_check_all():
    def chosen(**how):
        jobs = find_jobs([target for target in load_targets().values() if target.default], [],
                         **how)
        return {(job.name, str(request)) for job in jobs
                for request in getattr(job, "requests", [None])}

    assert chosen(thorough=False) < chosen(gating=True) < chosen()
