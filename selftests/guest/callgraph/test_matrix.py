# SPDX-License-Identifier: GPL-2.0
"""Every build of the tree gives its true stacks, or cut ones, and never a false caller."""
import functools
import itertools
import os
import shutil

import pytest

from selftests.support.guest import Guest
from selftests.support.stacks import (CALLS, Stacks, assert_callers_found, assert_none_wrong,
                                      assert_whole)

GUEST = Guest.from_json(os.environ["OP_GUEST"])
ISA = GUEST.target.isa
SETS = {"armv7": ["arm", "thumb"], "armv6": ["arm"], "arm64": ["arm64", "pac"]}.get(ISA, [ISA])
COMPAT_SETS = {"x86_64": ["i386"], "arm64": ["arm", "thumb"]}.get(ISA, [])
ON_ARM = ISA.startswith("armv")
LINKAGES = ["static", "dynamic"]


def builds(frames, compilers=("gcc", "clang"), sets=SETS):
    found = list(itertools.product(compilers, sets, frames, LINKAGES))
    found += itertools.product(compilers, COMPAT_SETS, frames, ["static"])
    return ["-".join(parts) for parts in found]


WITH_TABLES = builds(["tables", "debug"] if ON_ARM else ["tables"])
BARE = builds(["bare"], ["gcc"]) if ON_ARM else []
BARE += [f"gcc-arm64-bare-{linkage}" for linkage in LINKAGES if ISA == "arm64"]
UNWOUND = list(itertools.product(["stack", "table"], WITH_TABLES + BARE))
UNWALKABLE = [build for build in builds(["fp"]) if build.startswith("gcc-thumb")]
WALKABLE = [build for build in builds(["fp"]) if build not in UNWALKABLE]
WALKABLE += builds(["apcs"], ["gcc"], ["arm"]) if ON_ARM else []


@functools.cache
def recorded(method):
    return Stacks(GUEST, f"matrix-{method}")


def stacks_of(method, build, activity):
    for part, compiler in [("clang", "clang"), ("i386", "i686-linux-gnu-gcc")]:
        if part in build and not shutil.which(compiler):
            pytest.skip(f"{compiler} is not installed; make check-all installs it")
    stacks = recorded(method).in_user(activity, build)
    assert len(stacks) >= (200 if activity == "own" else 20)
    return stacks


@pytest.mark.parametrize("method, build", UNWOUND)
def test_unwound_stacks_are_whole_and_right(method, build):
    stacks = stacks_of(method, build, "own")
    assert_none_wrong(stacks)
    assert_whole(stacks, 99)
    assert {name for stack in stacks for name in stack.path} > {
        "deepest", "called_back", "main", *CALLS["own_round"]} - {"switcher", "early_exit",
                                                                  "tail_caller"}


@pytest.mark.parametrize("method, build", UNWOUND)
def test_unwound_stacks_through_libc_are_right(method, build):
    stacks = stacks_of(method, build, "libc")
    assert_none_wrong(stacks)
    assert_callers_found(stacks, 85)


def test_copied_stacks_through_libc_are_whole():
    # The bound is lower on x86 because glibc's memcpy() for i386 has an incomplete unwind
    # table: it does not mention a register that the code pushes.
    least = 97 if ISA.startswith("arm") else 90
    assert_whole(recorded("stack").in_user("libc", "|".join(WITH_TABLES)), least)


def test_only_binaries_without_unwind_data_are_named():
    named = {os.path.basename(notice.split()[1]) for notice in recorded("stack").notices
             if "no unwind data" in notice and "-funwind-tables or -g" in notice}
    assert not [name for name in named if name.endswith("dynamic") and name not in BARE]


@pytest.mark.parametrize("build", WALKABLE)
def test_walked_stacks_are_whole_and_right(build):
    stacks = stacks_of("fp", build, "own")
    # On arm64, the link register gives the caller of a leaf that has no frame.
    assert_none_wrong(stacks, may_hide_caller=build.split("-")[1] not in ("arm64", "pac"))
    assert_whole(stacks, 99)


@pytest.mark.parametrize("build", UNWALKABLE + builds(["tables"], ["gcc"]))
def test_frames_that_cannot_be_walked_come_out_cut(build):
    stacks = stacks_of("fp", build, "own")
    assert_none_wrong(stacks, may_hide_caller=True)
    assert all(stack.cut for stack in stacks)
    assert any("--unwind=stack" in notice for notice in recorded("fp").notices)


@pytest.mark.parametrize("build", WALKABLE + UNWALKABLE)
def test_walked_stacks_through_libc_are_right(build):
    assert_none_wrong(stacks_of("fp", build, "libc"), may_hide_caller=True)


def test_some_walked_stacks_through_libc_have_callers():
    # Most of these samples fall in the C library, which has no frame pointers.
    assert_callers_found(recorded("fp").in_user("libc", "|".join(WALKABLE)), 3)
