# SPDX-License-Identifier: GPL-2.0
"""Reads call stacks from a recording, and compares them with the known tree of callgraph/tree.c."""
import collections
import functools
import os
import re
import shutil
from pathlib import Path
from typing import Iterator, NamedTuple

from selftests.support.build import library_client
from selftests.support.guest import Guest, Recording
from selftests.support.readers import run_reader
from selftests.vm import rootfs
from selftests.vm.targets import TARGETS

RECURSION_DEPTH = 5
# The callees of each function. "*" stands for one or more frames of the C library,
# a stub or the vdso.
CALLS = {
    "repeat": ["own_round", "libc_round"],
    "own_round": ["recurse", "large_frame", "variable_frame", "aligned_frame", "many_registers",
                  "variadic", "early_exit", "tail_caller", "jumped_to", "switcher",
                  "in_library"],
    "in_library": ["library_leaf", "called_back"],
    "libc_round": ["sorter", "printer", "system_caller", "signaller"],
    "sorter": ["*", "* compare"],
    "printer": ["*"],
    "system_caller": ["*"],
    "signaller": ["*", "* handler"],
} | dict.fromkeys(["large_frame", "variable_frame", "aligned_frame", "many_registers", "variadic",
                   "early_exit", "tail_caller", "jumped_to", "switcher", "called_back",
                   "compare", "handler"], ["leaf"])

Names = tuple[str, ...]


def paths_from(path: Names) -> Iterator[Names]:
    yield path
    callees = CALLS.get(path[-1], [])
    if path[-1] == "recurse":
        callees = ["recurse" if path.count("recurse") < RECURSION_DEPTH else "deepest"]
    for callee in callees:
        yield from paths_from(path + tuple(callee.split()))


# Every true stack, outermost frame first. The first "*" is the C library's start-up code.
TRUE_PATHS = {path for start in [("*", "main", "run"), ("*", "run")]
              for path in [*paths_from(start + ("repeat",)), start, start + ("*",)]}
OWN_FUNCTIONS = {name for path in TRUE_PATHS for name in path} - {"*"}


class Frame(NamedTuple):
    kernel: bool
    ip: int
    vaddr: int
    symbol: str
    image: str


class Stack(NamedTuple):
    tid: int
    time: int
    cut: bool
    frames: list[Frame]     # the leaf first

    @property
    def in_kernel(self) -> bool:
        return self.frames[0].kernel

    @property
    def user(self) -> list[Frame]:
        return [frame for frame in self.frames if not frame.kernel]

    @property
    def path(self) -> Names:
        """The user's frames in the form of TRUE_PATHS."""
        names: list[str] = []
        for frame in reversed(self.user):
            name = frame.symbol.partition(".")[0]
            name = name if name in OWN_FUNCTIONS else "*"
            if name != "*" or names[-1:] != ["*"]:
                names.append(name)
        return tuple(names)

    def __str__(self) -> str:
        names = (f"{frame.symbol}@{frame.vaddr:x}" for frame in self.frames)
        return " < ".join([*names, *["[cut]"] * self.cut])


@functools.cache
def accepted_paths(may_hide_caller: bool, cut: bool) -> set[Names]:
    paths = set(TRUE_PATHS)
    # Any function may have called a linker's stub or one of the compiler's helper functions.
    paths |= {path + ("*",) for path in paths if path[-1] != "*"}
    if may_hide_caller:
        paths |= {path[:-2] + path[-1:] for path in paths}
    return {path[skip:] for path in paths for skip in range(len(path))} if cut else paths


def is_right(stack: Stack, may_hide_caller: bool = False) -> bool:
    """A cut stack is right if it is the inner part of a true one. An empty stack never is."""
    return stack.path in accepted_paths(may_hide_caller, stack.cut)


def assert_none_wrong(stacks: list[Stack], may_hide_caller: bool = False) -> None:
    wrong = collections.Counter(str(stack) for stack in stacks
                                if not is_right(stack, may_hide_caller))
    assert stacks
    assert not wrong, wrong.most_common(5)


def assert_callers_found(stacks: list[Stack], percent: float) -> None:
    """A stack that is cut right above its leaf cannot be wrong, so it proves nothing."""
    found = sum(len(stack.user) > 1 for stack in stacks)
    assert 100 * found >= percent * len(stacks) > 0, (found, len(stacks))


def assert_whole(stacks: list[Stack], percent: float) -> None:
    cut = collections.Counter(str(stack) for stack in stacks if stack.cut)
    assert len(stacks) >= 20
    assert 100 * cut.total() <= (100 - percent) * len(stacks), (
        cut.total(), len(stacks), cut.most_common(5))


def parse_stack(line: str) -> Stack:
    tid, time, cut, *frames = line.split("\t")
    fields = (frame.split(" ", 4) for frame in frames)
    return Stack(int(tid), int(time), cut == "1",
                 [Frame(kernel == "1", int(ip, 16), int(vaddr, 16), symbol, image)
                  for kernel, ip, vaddr, symbol, image in fields])


def root_with_libraries(guest: Guest) -> Path:
    system = rootfs.debian_files(TARGETS[guest.target.name].arch, rootfs.BASE_PACKAGES,
                                 rootfs.BASE_FILES)
    root = guest.root.with_name("root-with-libraries")
    if not root.exists():
        shutil.copytree(system, root)
        shutil.copytree(guest.root, root, dirs_exist_ok=True, copy_function=os.link)
    return root


class Stacks:
    def __init__(self, guest: Guest, name: str, root: Path | None = None) -> None:
        recording = Recording(guest.recording(name).path, root or root_with_libraries(guest))
        lines = run_reader(library_client("dump_stacks"), recording.path, recording.root,
                           recording.path.parent).splitlines()
        self.recording = recording
        self.notices = [line for line in lines if line.startswith("#")]
        self.all = [parse_stack(line) for line in lines if not line.startswith("#")]

    def during(self, activity: str, image: str = ".*") -> list[Stack]:
        """The stacks sampled while a workload that matches `image` logged this activity."""
        spans = {span.tid: span for span in self.recording.spans
                 if span.symbol == activity and re.fullmatch(image, span.image)}
        return [stack for stack in self.all if stack.tid in spans
                and spans[stack.tid].start <= stack.time <= spans[stack.tid].end]

    def in_user(self, activity: str, image: str = ".*") -> list[Stack]:
        return [stack for stack in self.during(activity, image) if not stack.in_kernel]
