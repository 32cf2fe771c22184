# SPDX-License-Identifier: GPL-2.0
"""Compares decoded Intel PT traces with the instructions that single-stepping saw."""
import collections
import json
import random
import re

import pytest

from selftests.host.helpers.reporting import Report
from selftests.host.helpers.tracing import info, instructions, items, optrace
from selftests.host.pt import bundles, programs
from selftests.host.pt.bundles import CPU_CHANGED, OTHER_PID, Bundle, looping, switch, tsc_at
from selftests.host.pt.encoder import Trace
from selftests.vm.host import call


@pytest.fixture(scope="module", name="by_thread")
def make_by_thread(tmp_path_factory):
    return bundles.per_thread(tmp_path_factory.mktemp("threads"))


@pytest.fixture(scope="module", name="by_cpu")
def make_by_cpu(tmp_path_factory):
    return bundles.per_cpu(tmp_path_factory.mktemp("cpus"))


@pytest.fixture(name="bundle", params=["by_thread", "by_cpu"])
def either_kind(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(name="small")
def make_small(tmp_path):
    return Bundle(tmp_path, programs.loop()[0])


def test_every_instruction_comes_back(bundle):
    runs = programs.stepped()[1]
    assert len(runs) == 3
    for tid, ips in runs.items():
        assert len(ips) > 5000 and bundle.addresses(tid) == ips
        assert items(bundle.path, tid) == bundle.expected[tid]


def test_info_counts_the_items(bundle):
    threads = [each["threadStats"] for each in info(bundle.folder, "all")]
    assert sorted(thread["tid"] for thread in threads) == sorted(bundle.expected)
    for thread in threads:
        expected = bundle.expected[thread["tid"]]
        events = collections.Counter(item for item in expected if isinstance(item, str))
        assert thread["traceItemsCount"] == len(expected)
        assert thread["events"] == {"totalCount": events.total(), "individualCounts": events}
        assert thread["errorItems"] == {"total": 0, "individualErrors": {}}


def test_migration(by_cpu):
    assert sum(map(len, by_cpu.cpu_changes.values())) > 3
    for tid, executions in by_cpu.executions.items():
        found = info(by_cpu.path, tid)
        assert found["threadStats"]["continuousExecutions"] == executions
        assert found["threadStats"]["PSBBlocks"] == 2 * executions
        listed = instructions(by_cpu.path, "-f", "-a", "-e", "-r", tid)
        assert [item["cpuId"] for item in listed if "cpuId" in item] == by_cpu.cpu_changes[tid]
    del found["globalStats"]["timingInSeconds"]
    total = 2 * sum(by_cpu.executions.values())
    assert list(found["globalStats"].items()) == [
        ("totalUnattributedPSBBlocks", 1), ("totalCountinuosExecutions", total),
        ("totalPSBBlocks", by_cpu.blocks), ("totalContinuousExecutions", total)]


def test_opreport_counts_exactly(bundle):
    truth = collections.Counter(bundle.program.instructions[ip].symbol
                                for tid in bundle.expected for ip in bundle.addresses(tid))
    counts = Report("--input", bundle.path).by("image", "symbol")
    assert sum(counts.values()) == truth.total()
    for name in ("main", "work", "descend", "compare"):
        assert counts[f"threads {name}"] == truth[name] > 0


def test_instructions_are_named(by_thread):
    program, tid = by_thread.program, max(by_thread.expected)
    ours = {int(item["loadAddress"], 16): item
            for item in instructions(by_thread.path, "--all", tid) if item["symbol"] == "work"}
    lines = call("addr2line", "-e", program.path, *(hex(ip - program.bias) for ip in ours))
    assert len(ours) > 50
    for (ip, item), line in zip(ours.items(), lines.splitlines(), strict=True):
        assert f"{item['source']}:{item['line']}" == line.split()[0]
        assert item["mnemonic"].startswith(program.instructions[ip].mnemonic)
        assert (item["module"], item["tsc"], item["column"] > 0) == ("threads", None, True)


def test_inlined_functions_are_named(by_thread):
    program, tid = by_thread.program, max(by_thread.expected)
    ours = {int(item["loadAddress"], 16) - program.bias: item["symbol"]
            for item in instructions(by_thread.path, "--all", tid)
            if item["symbol"] in ("work", "scatter")}
    theirs = call("addr2line", "-f", "-e", program.path, *map(hex, ours)).splitlines()[::2]
    assert list(ours.values()) == theirs and "scatter" in theirs
    text = optrace("dump", "instructions", "--input", by_thread.path, "--all", tid).stdout
    assert re.search(r"threads`work \+ \d+ \[inlined\] scatter at threads.c:", text)


def test_overflow_is_an_error_between_instructions(tmp_path):
    program, runs = programs.stepped()
    ips, trace = runs[max(runs)], Trace(program)
    cut = next(index + 1 for index in range(1000, len(ips))
               if program.instructions[ips[index]].kind == programs.CONDITIONAL)
    trace.psb(None)
    trace.run(ips, 0, cut)
    trace.overflow(ips[cut + 500])
    trace.run(ips, cut + 500)
    bundle = Bundle(tmp_path, program).add_thread(1, trace.finish())
    assert items(bundle.path, 1) == trace.expected
    assert info(bundle.path)["threadStats"]["errorItems"] == {
        "total": 1, "individualErrors": {"overflow": 1}}
    assert "Trace errors: 1." in Report("--input", bundle.path).warnings


def test_decoding_resumes_at_the_next_psb(small):
    block = looping(40)
    good = block.finish()
    found = items(small.add_thread(1, good + good[:-12] + b"\x02\xff" * 6 + good).path, 1)
    size = len(block.expected)
    assert found[:size] == found[-size:] == block.expected
    assert found[-size - 1].startswith("unknown opcode")
    assert found[size:-size - 1] == block.expected[:len(found) - 2 * size - 1]


def test_random_damage_spares_the_other_blocks(small):
    block, chance = looping(30), random.Random(7)
    good = block.finish()
    for tid in range(200):
        damaged = bytearray(good)
        for _ in range(3):
            damaged[chance.randrange(16, len(good) - 1)] = chance.randrange(256)
        small.add_thread(tid, bytes(damaged) + good)
    threads = instructions(small.path, "--raw", "--count", len(block.expected) - 1, "all")
    assert len(threads) == 200
    for listed in threads:
        assert [int(item["loadAddress"], 16) for item in listed] == block.expected[-2::-1]


@pytest.mark.parametrize("place", range(10, 20))
def test_a_psb_anywhere_in_a_loop(small, place):
    ips, trace = programs.loop()[1] * 4, Trace(small.program)
    for start, stop in ((0, place), (place, 30)):
        trace.psb(ips[start])
        trace.run(ips, start, stop)
    trace.interrupt(ips[30])
    assert items(small.add_thread(1, trace.finish()).path, 1) == trace.expected


def test_an_endless_loop_ends(small):
    trace = Trace(small.program)
    trace.psb(None)
    trace.enable(small.program.symbols["spin"])
    trace.bit(True)
    assert "endless loop" in items(small.add_thread(1, trace.finish()).path, 1)[-1]


def test_a_cut_between_blocks_is_an_error(small):
    cut = Trace(small.program)
    cut.psb(None)
    cut.run(programs.loop()[1] * 2, 0, 15)
    found = items(small.add_thread(1, cut.finish() + looping(1).finish()).path, 1)
    assert [item.split(":")[0] for item in found if isinstance(item, str)] == [
        "gap before the next PSB", "software disabled tracing"]


def test_code_that_is_not_mapped(small):
    small.module["loadAddress"] = "0xfffff0"
    assert items(small.add_thread(1, looping(1).finish()).path, 1) == [
        f"no memory mapped at this address: {small.program.symbols['_start']:#018x}"]


def test_an_error_after_the_switch_out_has_the_first_time(small):
    trace = looping(2, tsc_at(20))
    for time in (200, 300, 400):
        trace.idle(tsc_at(time))
    small.add_cpu(0, trace.finish() + b"\n", [switch("in", 7, 10), switch("out", 7, 100)])
    listed = instructions(small.path, "--forwards", "--all", "--events", 7)
    assert listed[0] == {"id": 0, "tsc": str(tsc_at(10)), "event": CPU_CHANGED, "cpuId": 0}
    assert {item["tsc"] for item in listed[1:-1]} == {str(tsc_at(20))}
    assert listed[-1] == {"id": 22, "tsc": str(tsc_at(200)),
                          "error": "expected tracing enabled event"}
    assert info(small.path, 7)["threadStats"]["errorItems"]["total"] == 1


def test_the_next_threads_instructions_are_not_ours(small):
    trace = looping(2, tsc_at(20))
    trace.idle(tsc_at(200))
    small.add_cpu(0, trace.finish() + looping(5, psb=False).finish(),
                  [switch("in", 7, 10), switch("out", 7, 100), switch("in", 8, 110)])
    assert items(small.path, 7) == [CPU_CHANGED, *trace.expected,
                                    "the PSB block goes on past the switch out"]


NO_IN, NO_OUT = "missing context switch in", "missing context switch out"
NO_DATA = "no trace data for an execution"


# Thread 7 is traced, and 9 is not. The context switches happen at 100 ns, 200 ns and so on, and a
# block of trace starts at each of the times.
@pytest.mark.parametrize("switches, times, executions, unattributed, expected", [
    ("out7", [50, 150], 1, 1, ["block"]),
    ("in7", [50, 150], 1, 1, ["block"]),
    ("in7 out7", [100, 200], 1, 2, []),
    ("in7 out7 in7 out7", [350], 2, 0, ["block"]),
    ("in7 out7 in7 out7", [150, 250], 2, 1, ["block", NO_DATA]),
    ("in7 in9 out9", [150, 250], 2, 0, ["block", NO_OUT]),
    ("in7 out7 out7", [150, 250], 2, 0, ["block", NO_IN, "block"]),
    ("in7 out9 in7", [150, 350], 3, 0, ["block", NO_OUT, "block"]),
    ("in7 out7 in9 out7", [150, 350], 3, 0, ["block", NO_DATA, NO_IN]),
])
def test_missing_switches(small, switches, times, executions, unattributed, expected):
    records = [switch(word[:-1], int(word[-1]), 100 * place, OTHER_PID if "9" in word else
                      bundles.PID) for place, word in enumerate(switches.split(), 1)]
    small.add_cpu(0, b"".join(looping(1, tsc_at(time)).finish() for time in times), records)
    totals = info(small.path, 7)["globalStats"]
    assert totals["totalContinuousExecutions"] == executions
    assert totals["totalUnattributedPSBBlocks"] == unattributed
    expected = [CPU_CHANGED] + [item for word in expected
                                for item in (looping(1).expected if word == "block" else [word])]
    assert items(small.path, 7) == expected
    optrace("save", "--compact", "--input", small.path, small.folder / "saved")
    assert items(small.folder / "saved", 7) == expected


def test_a_kernel_bundle_has_a_thread_for_each_cpu(small):
    del small.description["processes"]
    small.description["kernel"] = {"file": "copy", "loadAddress": small.program.load_address}
    small.add_cpu(45, looping(2).finish(), [])
    optrace("save", "--input", small.path, small.folder / "saved")
    assert items(small.path, 45) == items(small.folder / "saved", 45) == looping(2).expected


@pytest.mark.parametrize("options, ids", [
    ("", [31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11]),
    ("--count 2 --events", [32, 31, 30]),
    ("--count 3 --skip 10", [22, 20, 19]),
    ("--count 3 --skip 10 --forwards", [11, 12, 13]),
    ("--count 3 --id 9 --forwards --events", [9, 10, 11, 12]),
    ("--count 5 --id 0xa --skip 8", [2, 1, 0]),
    ("--skip 33", []),
    ("--count 0", []),
])
def test_direction_count_and_skip(small, options, ids):
    small.add_thread(1, looping(1).finish() * 3)
    assert [item["id"] for item in instructions(small.path, *options.split())] == ids


def test_text_of_instructions(small):
    small.add_thread(5, looping(1, 99).finish())
    text = optrace("dump", "instructions", "--input", small.path, "-f", "-e", "-t", "-s9").stdout
    assert text == """\
thread #1: tid = 5
  loop`_start + 18 at loop.S:10
    9: [tsc=99] 0x0000000000401012    jne    0x401000
    10: [tsc=99] (event) software disabled tracing
    no more data
"""


def test_forms_of_info(small):
    small.add_thread(5, looping(2).finish().rjust(4096, b"\0"))
    text = optrace("dump", "info", "--input", small.path, 5, 6, status=1).stdout
    assert re.sub(r"\d+\.\d\d", "N", text) == """
thread #1: tid = 5

  Trace technology: intel-pt

  Total number of trace items: 21

  Memory usage:
    Raw trace size: 4 KiB
    Total approximate memory usage (excluding raw trace): N KiB
    Average memory usage per item (excluding raw trace): N bytes

  Timing for this thread:
    Decoding instructions: Ns

  Events:
    Number of individual events: 1
      software disabled tracing: 1

  Errors:
    Number of TSC decoding errors: 0
    Number of error items: 0

thread #0: tid = 6, not traced
"""
    found = info(small.path, 5)
    memory, timing = (found["threadStats"][key] for key in ("memoryUsage", "timingInSeconds"))
    assert json.dumps(found) == json.dumps({
        "traceTechnology": "intel-pt",
        "threadStats": {
            "tid": 5, "traceItemsCount": 21, "memoryUsage": memory, "timingInSeconds": timing,
            "events": {"totalCount": 1, "individualCounts": {"software disabled tracing": 1}},
            "errorItems": {"total": 0, "individualErrors": {}}},
        "globalStats": {"timingInSeconds": {}}})
    assert memory["totalInBytes"] == str(round(21 * memory["avgPerItemInBytes"]))
    assert list(timing) == ["Decoding instructions"]


def test_a_thread_that_never_ran(small):
    small.process["threads"].append({"tid": 1})
    thread = info(small.add_cpu(0, b"", []).path)["threadStats"]
    assert thread["memoryUsage"] == {"totalInBytes": "0", "avgPerItemInBytes": None}
    assert (thread["traceItemsCount"], thread["continuousExecutions"]) == (0, 0)


@pytest.mark.parametrize("options", [[], ["--compact"]])
def test_saved_bundles_stand_alone(bundle, options, tmp_path):
    optrace("save", *options, "--input", bundle.path, tmp_path / "saved")
    moved = (tmp_path / "saved").rename(tmp_path / "moved")
    assert str(bundle.folder) not in (moved / "trace.json").read_text()
    for tid, expected in bundle.expected.items():
        assert items(moved, tid) == expected


def test_compact_drops_other_processes(by_cpu, tmp_path):
    optrace("save", "--compact", "--input", by_cpu.path, tmp_path)
    totals, ours = info(tmp_path)["globalStats"], sum(by_cpu.executions.values())
    assert (totals["totalContinuousExecutions"], totals["totalPSBBlocks"]) == (ours, 2 * ours)
    description = json.loads((tmp_path / "trace.json").read_text())
    assert [cpu["id"] for cpu in description["cpus"]] == [3, 5]
