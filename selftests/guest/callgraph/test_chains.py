# SPDX-License-Identifier: GPL-2.0
"""Checks what chains.sh recorded by each method: user and kernel frames, and perf's reading."""
import functools
import re

import pytest

from selftests.support.paths import HOST_BIN
from selftests.support.readers import run_reader
from selftests.support.stacks import Stacks, assert_none_wrong, assert_whole

METHODS = pytest.mark.parametrize("method", ["stack", "table", "fp"])
SYSTEM_CALL_ENTRY = re.compile(r"entry_(SYS|INT80)|ret_fast_syscall|__sys_trace|vector_swi"
                               r"|__entry_text_start|__idmap_text_end|__irqentry_text"
                               r"|el0t?_(64_)?sync")


@functools.cache
def recorded(guest, name):
    return Stacks(guest, name)


@METHODS
def test_stacks_are_whole_and_right(guest, method):
    stacks = recorded(guest, method).in_user("own")
    assert_none_wrong(stacks, may_hide_caller=method == "fp")
    assert_whole(stacks, 98)


@METHODS
def test_whole_stacks_are_not_counted_as_aborted(guest, method):
    recording = guest.recording(method)
    others = recording.total("sample_received") - len(recorded(guest, method).in_user("own"))
    assert recording.total("backtrace_aborted") < others


@pytest.mark.parametrize("method", ["stack", "table"])
def test_stacks_pass_through_libc_and_signal_frames(guest, method):
    stacks = recorded(guest, method).in_user("libc")
    assert_none_wrong(stacks)
    for function in "compare", "handler":
        assert any(function in stack.path and not stack.cut for stack in stacks)
    assert_whole([stack for stack in stacks if {"compare", "handler"} & set(stack.path)], 95)


@METHODS
def test_a_system_call_shows_the_kernel_above_the_user(guest, method):
    stacks = [stack for stack in recorded(guest, method).during("libc")
              if any(re.search(r"sys_(kill|getppid)$", frame.symbol) for frame in stack.frames)]
    assert len(stacks) >= 10
    entered = 0
    for stack in stacks:
        kernel = stack.frames[:-len(stack.user)]
        assert stack.user and all(frame.kernel for frame in kernel), str(stack)
        entered += bool(SYSTEM_CALL_ENTRY.match(kernel[-1].symbol))
    assert entered >= 0.7 * len(stacks), str(stacks[0])
    assert_none_wrong(stacks, may_hide_caller=method == "fp")
    if method != "fp":
        called = [stack for stack in stacks if stack.path[:3] == ("*", "main", "run")]
        assert len(called) >= 0.95 * len(stacks)


def test_the_depth_bounds_a_chain_and_is_counted(guest):
    shallow = recorded(guest, "shallow")
    from_link = guest.target.isa == "arm64"  # the report adds a frameless leaf's caller
    assert max(len(stack.frames) for stack in shallow.all) == 1 + 3 + from_link
    deep = [stack for stack in shallow.in_user("own") if "leaf" in stack.path]
    assert deep and all(stack.cut for stack in deep if stack.path[0] != "*")
    assert shallow.recording.total("backtrace_aborted") >= sum(stack.cut for stack in deep)


def perf_chains(recording):
    """Maps each sample's time to perf's chain. User addresses are offsets in their files."""
    script = run_reader("perf", "script", "--force", "--no-inline", "--ns", "--max-stack=200",
                        "--fields=time,ip", f"--input={recording.path}",
                        f"--symfs={recording.root}")
    samples = (sample.strip().splitlines() for sample in script.strip().split("\n\n"))
    return {int(re.sub(r"\D", "", time)): [int(frame.split()[0], 16) for frame in frames]
            for time, *frames in samples}


@METHODS
def test_perf_reads_the_same_samples(guest, method):
    ours = recorded(guest, method)
    assert sum(row.samples for row in ours.recording.perf_rows()) == len(ours.all)


@METHODS
def test_perf_finds_the_same_chains(guest, method):
    if guest.target.isa != "x86_64":
        pytest.skip("this host's perf unwinds only x86-64")
    theirs = perf_chains(recorded(guest, method).recording)
    stacks = [stack for stack in recorded(guest, method).in_user("own") if not stack.cut]

    def agrees(stack):
        # When perf unwinds a copy, it gives each return address less one.
        addresses = [(frame.ip - (method == "stack" and depth > 0)) % 4096
                     for depth, frame in enumerate(stack.frames)]
        return addresses == [address % 4096 for address in theirs[stack.time]]

    different = [(str(stack), theirs[stack.time]) for stack in stacks if not agrees(stack)]
    assert len(different) <= len(stacks) / 100, (len(different), len(stacks), different[:3])


def test_opreport_shows_the_stacks_and_the_share_of_whole_ones(guest, full_speed):
    recording = recorded(guest, "stack").recording
    command = HOST_BIN / "opreport", f"--input={recording.path}", f"--root={recording.root}"
    folded = run_reader(*command, "--format=folded")
    assert re.search(r"-dynamic;_start;.*;main;run;repeat;own_round(;recurse){3}", folded)
    graph = run_reader(*command, "--callgraph")
    assert re.search(r"Whole call stacks: [\d.]+%", graph) and "own_round" in graph
