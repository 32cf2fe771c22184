# SPDX-License-Identifier: GPL-2.0
"""A stack that cannot be unwound ends its chain, is counted, and invents nothing."""
import functools

import pytest

from selftests.support.stacks import Stacks


@functools.cache
def recorded(guest, method):
    return Stacks(guest, f"hostile-{method}")


def takes_link_register(guest, method):
    """On arm64, the link register names a leaf's caller without any walk."""
    return method == "fp" and guest.target.isa == "arm64"


def spinning(guest, method, function):
    stacks = [stack for stack in recorded(guest, method).in_user(function)
              if stack.frames[0].symbol == function]
    assert len(stacks) >= 50
    return stacks


@pytest.mark.parametrize("method, function", [("fp", "wild"), ("stack", "unmapped")])
def test_a_bad_pointer_ends_the_chain(guest, method, function):
    stacks = spinning(guest, method, function)
    true = [function, "run_logged"][:1 + takes_link_register(guest, method)]
    # One sample may fall just outside the loop, where the pointer is still valid.
    assert sum(not stack.cut or [frame.symbol.split(".")[0] for frame in stack.frames] != true
               for stack in stacks) <= 1


@pytest.mark.parametrize("method, function", [("stack", "wild"), ("fp", "unmapped")])
def test_a_pointer_that_may_not_be_needed_invents_nothing(guest, method, function):
    for stack in spinning(guest, method, function):
        names = [frame.symbol for frame in stack.frames if "run_logged" not in frame.symbol]
        assert names[:2] in ([function], [function, "main"]), str(stack)


@pytest.mark.parametrize("method", ["fp", "stack"])
def test_deep_recursion_is_cut(guest, method):
    deepest = [stack for stack in spinning(guest, method, "descend") if stack.cut]
    assert len(deepest) >= 50
    assert {frame.symbol for stack in deepest for frame in stack.frames} <= {"descend", "deep",
                                                                             "main"}
    longest = max(len(stack.frames) for stack in deepest)
    depth = 1 + takes_link_register(guest, method) + 32
    assert longest == depth if method == "fp" else longest > 300


def test_a_copy_that_is_too_small_is_reported_with_its_cure(guest):
    assert any("--stack-size" in notice for notice in recorded(guest, "stack").notices)


@pytest.mark.parametrize("method, functions", [
    ("fp", ["wild", "descend"]), ("stack", ["unmapped", "descend"])])
def test_the_module_counts_them(guest, method, functions):
    cut = sum(len(spinning(guest, method, function)) for function in functions)
    assert recorded(guest, method).recording.total("backtrace_aborted") >= 0.95 * cut


@pytest.mark.parametrize("method", ["fp", "stack"])
def test_a_task_in_exec_or_exit_has_no_user_chain(guest, method):
    stacks = [stack for stack in recorded(guest, method).all
              if "load_elf_binary" in str(stack)
              or {"do_exit", "exit_mmap"} <= {frame.symbol for frame in stack.frames}]
    assert stacks
    assert all(stack.cut and not stack.user for stack in stacks)
