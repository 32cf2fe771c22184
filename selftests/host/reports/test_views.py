# SPDX-License-Identifier: GPL-2.0
"""Tests opreport's call graph, comparison, columns and sorting, and how they fit a terminal."""
import re
import select

import pytest

from selftests.host.helpers.named import Named, call_tree
from selftests.host.helpers.reporting import Report, lines, opreport
from selftests.host.helpers.synthetic import Recording
from selftests.host.helpers.terminal import read_terminal, start_on_terminal

RULE = "-" * 79


def test_call_graph_counts_a_recursion_once_and_shows_cuts(tmp_path):
    source = call_tree().save(tmp_path)
    assert lines("-c", "-m", "lib", source) == [
        "samples  %        symbol name", RULE,
        "  3        42.8571  main",
        "  4        57.1429  walk",
        "7        70.0000  leaf",
        "  7        100.000  leaf [self]", RULE,
        "  4        40.0000  walk",
        "  6        60.0000  main",
        "2        20.0000  walk",
        "  4        40.0000  leaf",
        "  4        40.0000  walk",
        "  2        20.0000  walk [self]", RULE,
        "  1        100.000  [cut]",
        "1        10.0000  lost",
        "  1        100.000  lost [self]", RULE,
        "0              0  main",
        "  6        66.6667  walk",
        "  3        33.3333  leaf",
        "  0              0  main [self]", RULE]
    assert "Whole call stacks: 90.00% (9 of 10)" in opreport("-c", source).stdout
    assert lines("-c%", "-m", "lib", "-i", "leaf", source)[2:] == [
        "  3        30.0000  main", "  4        40.0000  walk", "7        70.0000  leaf",
        "  7        70.0000  leaf [self]", RULE]


def test_a_call_graph_of_flat_samples_names_the_cure(tmp_path):
    assert "operf -g" in opreport("-c", Named().stack(1, "main").save(tmp_path)).stderr


def test_addresses_and_running_totals(tmp_path):
    assert lines("-wa", "-m", "lib", call_tree().save(tmp_path)) == [
        "vma      samples  cum. samples  %        cum. %     symbol name",
        "00001020 7        7             70.0000  70.0000    leaf",
        "00001010 2        9             20.0000  90.0000    walk",
        "00001030 1        10            10.0000  100.000    lost"]


@pytest.mark.parametrize("flags, expected", [
    ("-r", "lost walk leaf"), ("-s symbol", "leaf lost walk"), ("-s image,vma", "walk leaf lost"),
    ("-rs app-name,debug,symbol", "walk lost leaf"), ("-i l*", "leaf lost"),
    ("-e leaf,lost", "walk"), ("-i l* -e lost", "leaf"), ("-t 15%", "leaf walk")])
def test_order_and_choice_of_symbols(tmp_path, flags, expected):
    assert list(Report(*flags.split(), call_tree().save(tmp_path)).by("symbol")) == expected.split()


@pytest.mark.parametrize("flags, percent", [([], "100.0000"), (["-%"], "20.0000")])
def test_global_percent_keeps_what_is_left_out(tmp_path, flags, percent):
    assert Report("-i", "walk", *flags, call_tree().save(tmp_path)).rows[0]["percent"] == percent


def test_comparison_pairs_symbols_by_name(tmp_path):
    Named().stack(2, "gone").stack(4, "faster").stack(4, "slower").save(tmp_path, "before")
    Named().stack(12, "slower").stack(5, "faster").stack(3, "added").save(tmp_path)
    for operands in ("{ session:before } { }", "{ session-exclude:current }"):
        report = opreport("-n", "-m", "lib", "--session-dir", tmp_path, *operands.split())
        assert report.stdout.splitlines() == [
            "samples  %        diff %    symbol name",
            "12       60.0000  +50.0000  slower",
            "5        25.0000  -37.5000  faster",
            "3        15.0000  +++       added",
            "0              0  ---       gone"]


def test_different_events_are_not_compared(tmp_path):
    recording = Named()
    recording.event(2, "MISSES", 500)
    source = recording.stack(1, "a").stack(1, "a", event=2).save(tmp_path)
    result = opreport(source, "{", "event:MISSES", "}", "{", "event:CPU_CYCLES", "}")
    assert result.returncode == 1 and "cannot be compared" in result.stderr


def on_two_cpus(note):
    recording = Named()
    recording.note(note)
    return recording.stack(3, "a", cpu=1, tid=6).stack(1, "b", cpu=1).stack(2, "b", cpu=0)


def test_the_recorders_separate_is_the_default_of_text_alone(tmp_path):
    source = on_two_cpus("separate=lib,cpu").save(tmp_path)
    assert lines("-l", "-m", "lib", source) == [
        "            cpu:0|            cpu:1|",
        "samples  %        samples  %        symbol name",
        "2        100.000  1        25.0000  b",
        "0              0  3        75.0000  a"]
    assert lines(source)[:4:3] == ["            cpu:0|            cpu:1|",
                                   "        2 100.000         4 100.000 app"]
    for flag in ("--merge=cpu", "--separate=none"):
        assert lines(flag, source)[3] == "        6 100.000 app"
    assert len(Report(source).rows) == 2


@pytest.mark.parametrize("flags, keys, expected", [
    ("--separate=thread", ["tgid", "tid"], {"5 5": 3, "5 6": 3}),
    ("--separate=thread,cpu -m tid", ["tgid", "cpu"], {"5 0": 2, "5 1": 4}),
    ("cpu:all", ["cpu", "symbol"], {"0 b": 2, "1 a": 3, "1 b": 1})])
def test_views_by_cpu_and_thread(tmp_path, flags, keys, expected):
    assert Report(*flags.split(), on_two_cpus("a=b").save(tmp_path)).by(*keys) == expected


def test_unit_masks_merge_on_request():
    recording = Recording()
    recording.event(2, "CPU_CYCLES", 1000)
    recording.note("event=2 0x3c 0x1")
    recording.sample(5, 0)
    recording.sample(5, 0, event=2)
    assert len(Report(data=recording.data).rows) == 2
    assert len(Report("-m", "unitmask", data=recording.data).rows) == 1
    assert Report("unit-mask:0x1", data=recording.data).by("event") == {"CPU_CYCLES": 1}


@pytest.mark.parametrize("width", [60, 80, 132])
@pytest.mark.parametrize("flags", ["-f", "-lf", "-cf", "-dg", "-l --separate=cpu", "cpu:all",
                                   "--children", "--tree", "--lines", "{ } { }"])
def test_output_fits_the_terminal(tmp_path, width, flags):
    recording = Named()
    recording.mmap(9, 0x1000, 0x1000, "/no/" + "long" * 50)
    for cpu in range(9):
        recording.stack(1, "main", "template" * 40, cpu=cpu).sample(9, 0x1000, 0, cpu=cpu)
    text = read_terminal(*start_on_terminal(width, *flags.split(), recording.save(tmp_path)))
    assert max(len(line.expandtabs()) for line in text.splitlines()) <= width
    assert "..." in text and ("cpu" not in flags or "cpu:8|" in text)
    assert "temp" in text or flags in ("-f", "cpu:all")


def test_long_work_shows_progress_and_then_clears_it():
    recording = Recording()
    recording.sample(5, 0)
    batch = recording.data[-48:] * 5000 + 2 * recording.pack("IHH", 68, 0, 8)
    process, terminal = start_on_terminal(80, "--input=-")
    process.stdin.write(recording.data)
    for _ in range(300):
        if select.select([terminal], [], [], 0.2)[0]:
            break
        process.stdin.write(batch)
        process.stdin.flush()
    assert re.match(r"(\r\d+ samples)+\r\x1b\[KCPU: ", read_terminal(process, terminal))
