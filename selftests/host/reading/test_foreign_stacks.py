# SPDX-License-Identifier: GPL-2.0
"""Call stacks that only perf records: from LBR, of precise events, and of other architectures."""
import re

import pytest

from selftests.host.helpers.foreign import Foreign
from selftests.host.helpers.named import CONTEXT_USER
from selftests.host.helpers.reporting import opreport
from selftests.host.helpers.synthetic import CHAIN, Samples
from selftests.vm.host import call

BRANCH_STACK, CALL_STACK, HARDWARE_INDEX = 1 << 11, 1 << 11, 1 << 17
FUNCTIONS = ["_start", "walk", "leaf", "helper"]


@pytest.fixture(name="program", scope="module")
def make_program(tmp_path_factory):
    path = tmp_path_factory.mktemp("lbr") / "app"
    call("gcc", "-nostdlib", "-static", "-xassembler", "-", "-o", path, stdin="".join(
        f".globl {name}; .type {name}, @function; {name}: .fill 128, 1, 0x90; .size {name}, 128\n"
        for name in FUNCTIONS))
    return path, {name: int(address, 16)
                  for address, name in re.findall(r"(\w+) T (\w+)", call("nm", path))}


def folded(program, recording, *fields):
    path, at = program
    recording.mmap(5, at["_start"], 0x1000, str(path), 0x1000)
    recording.sample(5, at["leaf"] + 1, *fields)
    result = opreport("--format=folded", data=recording.data)
    assert "left out" not in result.stderr
    return result.stdout.removeprefix("app;").removesuffix(" 1\n")


@pytest.mark.parametrize("index", [[], [7]])
@pytest.mark.parametrize("calls, stack", [
    ("_start walk walk leaf", "_start;walk;walk;leaf"),
    ("_start leaf leaf", "_start;leaf;leaf"),
    ("_start walk leaf helper", "_start;walk;leaf"),    # called after the sample was taken
    ("walk walk leaf", "[cut];walk;walk;leaf")])
def test_lbr(program, calls, stack, index):
    at, names = program[1], calls.split()
    entries = [[at[caller] + 16, at[callee], 0] for caller, callee in zip(names, names[1:])]
    recording = Foreign(CHAIN | BRANCH_STACK, precise=2,
                        branches=CALL_STACK | HARDWARE_INDEX * len(index))
    assert folded(program, recording, 2, CONTEXT_USER, at["leaf"] + 9, len(entries), *index,
                  *sum(reversed(entries), [])) == stack


def test_the_skid_of_a_precise_event_is_no_caller(program):
    at = program[1]
    assert folded(program, Foreign(CHAIN, precise=1), 3, CONTEXT_USER, at["leaf"] + 9,
                  at["walk"] + 9) == "walk;leaf"


@pytest.mark.parametrize("arch", ["riscv64", "ppc64le"])
def test_an_architecture_that_is_not_unwound_is_named(arch):
    recording = Samples(arch, 3)
    recording.copied(0x1000, [0x1000, 0x2000], bytes(64), abi=2)
    result = opreport("--format=folded", data=recording.data)
    assert "[cut]" in result.stdout and f"architecture is {arch}" in result.stderr
