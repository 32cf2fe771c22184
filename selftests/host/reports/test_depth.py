# SPDX-License-Identifier: GPL-2.0
"""Inlined functions, totals with callees, trees, source lines and weights, beside perf."""
import collections
import gzip
import json
import random
import re

import pytest

from selftests.host.helpers.containers import file_mode, words
from selftests.host.helpers.named import CONTEXT_USER, Named, call_tree
from selftests.host.helpers.programs import BIAS, Program
from selftests.host.helpers.reporting import Report, lines, opreport
from selftests.host.helpers.synthetic import CHAIN, PERIOD, Recording, Samples
from selftests.support.readers import run_reader
from selftests.vm.host import call

# x86-64's AX to BP, SP, IP, and R8 to R15.
REGISTERS = 0xff01ff


class Inlined:
    """One sample at each instruction of work(), called from main().

    The stacks are copies, since perf shows inlined frames only in those that it unwinds.
    """

    def __init__(self, folder):
        program = Program(folder / "app", "-O2", "-pie", "-fPIE", "-Wl,-z,noseparate-code",
                          source="inlined.c")
        body = re.search(r"<work>:\n(.*?\sret\w*)\s", program.listing, re.S)[1]
        self.addresses = [int(at, 16) for at in re.findall(r"^ +(\w+):\t.*\t", body, re.M)]
        in_main, in_start = (
            BIAS + int(re.search(rf"call.*<{callee}.*\n +(\w+):", program.listing)[1], 16)
            for callee in ("work", "__libc_start_main"))
        stack = words(in_main, *[in_start] * 7)
        recording = program.recording(into=Samples("x86_64", REGISTERS))
        recording.comm(5, "app")
        for at in self.addresses:
            recording.copied(BIAS + at, [*[0] * 7, 0x7000000, BIAS + at, *[0] * 8], stack, abi=2)
        self.binary = program.path
        (folder / "in.data").write_bytes(recording.data)
        self.source = f"--input={folder}/in.data"

    def places(self):
        """Returns addr2line's (function, line) pairs for each address, the innermost first."""
        text = call("addr2line", "-afi", "-e", self.binary, *map(hex, self.addresses))
        return [re.findall(r"(\w+)\n.*:(\d+)", part) for part in re.split(r"0x\w+\n", text)[1:]]


@pytest.fixture(scope="module")
def inlined(tmp_path_factory):
    return Inlined(tmp_path_factory.mktemp("inlined"))


def folded(*arguments):
    pairs = (line.rsplit(" ", 1) for line in opreport("--format=folded", *arguments).stdout
             .splitlines())
    return {stack: int(count) for stack, count in pairs}


def test_inlined_frames_agree_with_perf(inlined):
    script = run_reader("perf", "script", "--inline", "--force", "-F", "ip,sym", inlined.source)
    expected = collections.Counter(
        ";".join(["app", *reversed(re.findall(r"^\s+\w+ (\w+)", sample, re.M))])
        for sample in script.strip("\n").split("\n\n"))
    assert "app;_start;main;dispatch;work;mix;store" in expected
    assert folded("--inline", inlined.source) == expected
    assert folded(inlined.source) == {"app;_start;main;work": len(inlined.addresses)}


def test_inlined_functions_in_each_format(inlined):
    innermost = collections.Counter(place[0][0] for place in inlined.places())
    report = Report("--inline", inlined.source)
    assert report.by("symbol") == innermost
    assert {row["symbol"] for row in report.rows if row["inlined"] == "0"} == {"work"}
    rows = json.loads(opreport("--inline", "--format=json", inlined.source).stdout)
    assert {row["symbol"] for row in rows["events"][0]["rows"] if row["inlined"]} == {
        "mix", "store"}
    assert any(line.endswith(" store [inlined]") for line in lines("--inline", inlined.source))
    calls = Report("-c", "--inline", inlined.source).by("caller", "symbol")
    assert calls["dispatch work"] == len(inlined.addresses) and "mix store" in calls
    definitions = Report("--inline", "-g", inlined.source).by("symbol", "line")
    assert "store 7" in definitions


@pytest.mark.parametrize("flags, shown", [
    ("--tree", True), ("--tree --no-inline", False), ("--tree --no-inline --inline", True),
    ("--format=html", True), ("--format=html --no-inline", False), ("-c", False),
    ("--format=pprof", False), ("--format=pprof --inline", True), ("--format=pprof -g", True),
    ("--format=pprof -g --no-inline", False)])
def test_where_inlining_is_the_default(inlined, tmp_path, flags, shown):
    assert opreport(*flags.split(), inlined.source, "-o", tmp_path / "out").returncode == 0
    output = (tmp_path / "out").read_bytes()
    output = gzip.decompress(output) if "pprof" in flags else output
    assert bool(re.search(rb'[\s"\x08]dispatch(?![A-Z])', output)) == shown


def test_a_function_is_chosen_with_what_was_inlined_in_it(inlined):
    for flags, symbols in [("-i work", {"work", "mix", "store"}), ("-i mix", {"mix", "store"}),
                           ("-e store", {"work", "mix"}), ("-e mix", {"work"})]:
        assert set(Report("--inline", *flags.split(), inlined.source).by("symbol")) == symbols


@pytest.mark.parametrize("flags, depth", [([], 0), (["--no-inline"], -1)])
def test_lines_agree_with_addr2line(inlined, flags, depth):
    expected = collections.Counter(" ".join(place[depth]) for place in inlined.places())
    report = Report("--lines", *flags, inlined.source)
    assert report.by("symbol", "line") == expected and len(report.rows) == len(expected)
    hottest = lines("--lines", *flags, inlined.source)[1].split()
    assert int(hottest[0]) == max(expected.values()) and hottest[2].startswith("inlined.c:")


def test_children_agree_with_perf(tmp_path):
    program = Program(tmp_path / "app", "-pie", "-fPIE")
    recording = program.recording(fields=CHAIN | PERIOD)
    recording.comm(5, "app")
    chance = random.Random(1)
    functions = [BIAS + program.address[name] + 4 for name in ("heavy", "main", "_start")]
    for _ in range(300):
        chain = [chance.choice(functions[:2]), *chance.choices(functions, k=chance.randrange(5))]
        recording.sample(5, chain[0], chance.randrange(1, 9000), len(chain) + 1, CONTEXT_USER,
                         *chain)
    # perf adds up children only in file mode.
    records = recording.data[len(Recording().data):]
    (tmp_path / "in.data").write_bytes(file_mode(records, features={}, fields=recording.fields))
    source = f"--input={tmp_path}/in.data"
    text = run_reader("perf", "report", "--children", "--stdio", "--force", "--no-inline",
                      "-g", "none,caller", "--sort=sym", source)
    expected = re.findall(r"^ *([\d.]+)% +([\d.]+)% +\[\.\] (\w+)", text, re.M)
    assert len(expected) == 3
    assert [(f"{float(row['total_percent']):.2f}", f"{float(row['percent']):.2f}", row["symbol"])
            for row in Report("--children", source).rows] == expected


def test_children_as_text(tmp_path):
    source = call_tree().save(tmp_path)
    assert lines("--children", "-m", "lib", source) == [
        "samples  %        total %  symbol name",
        "0              0  90.0000  main",
        "7        70.0000  70.0000  leaf",
        "2        20.0000  60.0000  walk",
        "1        10.0000  10.0000  lost"]
    assert lines("--children", "-m", "lib", "-t", "50", "-e", "leaf", source)[1:] == [
        "0              0  90.0000  main", "2        20.0000  60.0000  walk"]


def test_tree_from_the_roots(tmp_path):
    source = call_tree().save(tmp_path)
    assert lines("--tree", source) == [
        "samples  total %  self %   symbol, then its callees",
        "10       100.000        0  app",
        "9        90.0000        0    main",
        "6        60.0000  20.0000      walk",
        "4        40.0000        0        walk",
        "4        40.0000        0          walk",
        "4        40.0000  40.0000            leaf",
        "3        30.0000  30.0000      leaf",
        "1        10.0000        0    [cut]",
        "1        10.0000  10.0000      lost"]
    assert lines("--tree", "-t", "70", source)[2:] == [
        "9        90.0000        0    main",
        "9        90.0000  50.0000      (2 below the threshold)",
        "1        10.0000        0    (1 below the threshold)"]


def test_tree_from_the_leaves(tmp_path):
    assert lines("--tree=callers", "-e", "walk", "-%", call_tree().save(tmp_path)) == [
        "samples  total %  self %   symbol, then its callers",
        "7        70.0000  70.0000  leaf",
        "4        40.0000        0    walk",
        "4        40.0000        0      walk",
        "4        40.0000        0        walk",
        "4        40.0000        0          main",
        "3        30.0000        0    main",
        "1        10.0000  10.0000  lost",
        "1        10.0000        0    [cut]"]


def test_a_deep_tree_numbers_its_depth(tmp_path):
    tree = lines("--tree", Named().stack(1, *["again"] * 4000).save(tmp_path))
    assert tree[-1].endswith(" [4000] again") and max(map(len, tree)) < 600


def test_unequal_periods_in_folded_stacks_are_used_or_named(tmp_path):
    recording = Named(fields=PERIOD).stack(1, "heavy", period=81).stack(9, "light", period=1)
    source = recording.save(tmp_path)
    assert folded(source) == {"app;heavy": 1, "app;light": 9}
    assert folded(source, "--weight=period") == {"app;heavy": 81, "app;light": 9}
    assert "80.0% of the cost; use --weight=period" in opreport("--format=folded", source).stderr
    for quiet in ([source, "--weight=samples"], [call_tree().save(tmp_path, "equal")]):
        assert "--weight" not in opreport("--format=folded", *quiet).stderr


@pytest.mark.parametrize("flags, status, cause", [
    ("--tree=up", 2, "callees, callers"), ("--tree --format=csv", 2, "folded"),
    ("--children -c", 2, "only one"), ("--lines -d", 2, "only one"),
    ("--tree { } { }", 2, "comparison"), ("--children { } { }", 2, "comparison"),
    ("--weight=time", 2, "samples, period"), ("--weight=period", 0, "no effect on text"),
    ("--children --format=folded", 0, "--children has no effect")])
def test_options_that_do_not_fit(flags, status, cause):
    result = opreport(*flags.split(), data=call_tree().data)
    assert result.returncode == status and cause in result.stderr
