# SPDX-License-Identifier: GPL-2.0
"""The stacks of musl, static PIE and Go programs end whole, in every thread."""
import functools
import os
import shutil

import pytest

from selftests.support.guest import Guest
from selftests.support.stacks import Stacks, assert_none_wrong, assert_whole

GUEST = Guest.from_json(os.environ["OP_GUEST"])
IS_64_BIT = GUEST.target.isa in ("x86_64", "arm64")
needs_go = pytest.mark.skipif(not shutil.which("go"),
                              reason="go is not installed; make check-all installs it")
# Go keeps no frame pointers on 32-bit ARM.
go_methods = pytest.mark.parametrize("method", ["stack", "table"] + ["fp"] * IS_64_BIT)


@functools.cache
def recorded(method):
    return Stacks(GUEST, f"runtimes-{method}")


@pytest.mark.parametrize("method", ["fp", "stack", "table"])
@pytest.mark.parametrize("build", ["musl-static", "musl-pie"] + ["glibc-pie"] * IS_64_BIT)
def test_c_stacks_are_whole_and_right(method, build):
    stacks = recorded(method).in_user("own", build)
    assert len({stack.tid for stack in stacks}) == 2
    assert_none_wrong(stacks, may_hide_caller=method == "fp")
    assert_whole(stacks, 99)


def test_copied_stacks_lead_out_of_musls_signal_handlers():
    stacks = recorded("stack").in_user("libc", "musl-static")
    assert_none_wrong(stacks)
    handlers = [stack for stack in stacks if "handler" in stack.path]
    # Beyond the handler lie the signal's return code, and the function that was interrupted.
    assert len(handlers) >= 10
    for stack in handlers:
        assert "kill" in [frame.symbol for frame in stack.user], str(stack)


def go_stacks(method, function):
    return [stack for stack in recorded(method).all
            if not stack.in_kernel and function in names_of(stack)]


def names_of(stack):
    return tuple(frame.symbol.removesuffix(".abi0") for frame in reversed(stack.user))


@needs_go
@go_methods
def test_goroutines_are_whole_and_right(method):
    stacks = go_stacks(method, "main.spin")
    # On arm64, Debian's Go leaves stale frame pointers when it moves the main goroutine's stack.
    has_stale_pointers = method == "fp" and GUEST.target.isa == "arm64"
    assert_whole([stack for stack in stacks
                  if not has_stale_pointers or "main.main" not in names_of(stack)], 99)
    true = {("runtime.main", "main.main", "main.repeat", "main.spin"),
            ("main.main.func1", "main.repeat", "main.spin")}
    right = [names_of(stack) for stack in stacks if names_of(stack) in true]
    # The rest are in touch(), or in a prologue, where frame pointers miss one caller.
    assert set(right) == true and len(right) >= 0.97 * len(stacks)


@needs_go
@go_methods
def test_gos_scheduler_has_no_false_callers(method):
    stacks = go_stacks(method, "runtime.gosched_m")
    assert {names_of(stack)[0] for stack in stacks if not stack.cut} == {"runtime.mcall"}
