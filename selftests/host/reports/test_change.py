# SPDX-License-Identifier: GPL-2.0
"""Comparisons give changes in cost and share, mark noise, and gate a build."""
import collections
import json
import random
import shutil

import pytest

from selftests.host.helpers.named import Named
from selftests.host.helpers.reporting import Report, opreport
from selftests.host.helpers.synthetic import PERIOD

FUNCTIONS = [f"f{rank}" for rank in range(1, 41)]
# Zipf's law, as in many real profiles: 23%, 12%, 8% and so on.
SHARES = [1 / rank / sum(1 / other for other in range(1, 41)) for rank in range(1, 41)]
SAMPLES = 10000


def profile(counts, period=1000):
    """Repeats the bytes of one sample, which is much quicker than writing each."""
    recording = Named(fields=PERIOD)
    for name, count in counts.items():
        start = len(recording.data)
        recording.stack(1, name, period=period[name] if isinstance(period, dict) else period)
        recording.data += recording.data[start:] * (count - 1)
    return recording


def comparison(folder, old, new):
    old.save(folder, "old")
    new.save(folder)
    return ["--session-dir", folder, "{", "session:old", "}", "{", "}"]


def drawn(chance, shares):
    return profile(collections.Counter(chance.choices(FUNCTIONS, shares, k=SAMPLES)))


def gate_failures(folder, growth):
    failures = 0
    for seed in range(100):
        chance = random.Random(seed)
        grown = seed % 10
        scale = (1 - SHARES[grown] - growth) / (1 - SHARES[grown])
        shares = [share + growth if i == grown else share * scale for i, share in enumerate(SHARES)]
        result = opreport("--fail-above=1",
                          *comparison(folder, drawn(chance, SHARES), drawn(chance, shares)))
        assert result.returncode in (0, 3), result.stderr
        failures += result.returncode == 3 and (
            not growth or f"regression: {FUNCTIONS[grown]} " in result.stderr)
        shutil.rmtree(folder / "samples")
    return failures


@pytest.mark.statistical
def test_the_gate_passes_equal_profiles(tmp_path):
    assert gate_failures(tmp_path, 0) <= 2


@pytest.mark.statistical
def test_the_gate_catches_five_points(tmp_path):
    assert gate_failures(tmp_path, 0.05) >= 98


def test_cost_can_change_while_shares_stay(tmp_path):
    operands = comparison(tmp_path, profile({"a": 3000, "b": 1000, "rare": 2}),
                          profile({"a": 6000, "b": 2000, "rare": 4}))
    assert opreport("-m", "lib", *operands).stdout.splitlines()[-9:-4] == [
        "Change in CPU_CYCLES: from 4002000 to 8004000 events, +100.0%. "
        "~ marks what lies within sampling noise.",
        "       events  events %   points  symbol",
        "     +3000000   +100.0%    +0.00~ a (anon (tgid:5))",
        "     +1000000   +100.0%    +0.00~ b (anon (tgid:5))",
        "        +2000~  +100.0%~   +0.00~ rare (anon (tgid:5))"]
    row = Report(*operands).rows[0]
    assert list(row.items())[-4:] == [("period_change", "3000000"), ("percent_change", "0.0000"),
                                      ("period_within_noise", "0"), ("percent_within_noise", "1")]
    row = json.loads(opreport("--format=json", *operands).stdout)["events"][0]["rows"][2]
    assert (row["period_change"], row["period_within_noise"]) == (2000, True)


def test_another_period_is_no_change(tmp_path):
    operands = comparison(tmp_path, profile({"a": 600, "b": 400}, 10000),
                          profile({"a": 6100, "b": 3900}, 1000))
    assert {(row["period_within_noise"], row["percent_within_noise"])
            for row in Report(*operands).rows} == {("1", "1")}


def test_a_few_heavy_samples_are_no_evidence(tmp_path):
    periods = {"light": 1, "heavy": 5000}
    operands = comparison(tmp_path, profile({"light": 20000, "heavy": 2}, periods),
                          profile({"light": 20000, "heavy": 4}, periods))
    result = opreport("--fail-above=1", *operands)
    assert result.returncode == 1 and "too few samples to decide" in result.stderr


@pytest.mark.parametrize("flags, status", [
    ("--fail-above=4.9", 3), ("--fail-above=5", 0), ("--fail-above=1% -t 50", 3),
    ("--fail-above=1 -i slower", 3), ("--fail-above=1 -e slower", 0),
    ("--fail-above=1 --format=json", 3), ("", 0)])
def test_the_limit(tmp_path, flags, status):
    old, new = profile({"rest": 18000, "slower": 2000}), profile({"rest": 17000, "slower": 3000})
    result = opreport(*flags.split(), *comparison(tmp_path, old, new))
    assert result.returncode == status and result.stdout
    assert ("slower in anon (tgid:5) grew by 5.00 points, from 10.00% to 15.00%"
            in result.stderr) == (status == 3)


@pytest.mark.parametrize("old, new, status, words", [
    ((10, 10), (8, 12), 1, "too few samples to decide: with 20 old and 20 new"),
    ((10, 10), (10, 10), 1, "too few samples to decide"),
    ((40, 1), (1, 40), 3, "regression: b"),
    ((1000, 1000), (980, 1020), 0, "too few samples to see every growth above 1 points"),
    ((90000, 90000), (90000, 90000), 0, "")])
def test_a_gate_says_what_it_cannot_see(tmp_path, old, new, status, words):
    result = opreport("--fail-above=1", *comparison(
        tmp_path, profile(dict(zip("ab", old))), profile(dict(zip("ab", new)))))
    assert result.returncode == status and words in result.stderr
    assert bool(words) == bool(result.stderr)


@pytest.mark.parametrize("flags, cause", [
    ("--fail-above=1", "needs a comparison"), ("--fail-above=-1 { } { }", "0 to 100"),
    ("--fail-above=1,5 { } { }", "'1,5'")])
def test_bad_gates(flags, cause):
    result = opreport(*flags.split(), data=profile({"a": 1}).data)
    assert result.returncode == 2 and cause in result.stderr
