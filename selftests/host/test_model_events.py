# SPDX-License-Identifier: GPL-2.0
"""Tests event names from libpfm4. The expected codes come from perf's tables of vendor events."""
import shutil
import subprocess

import pytest

from selftests.support.paths import HOST_BIN

TYPES = {"skl": "i386/core_i7", "spr": "i386/core_i7", "amd64_fam19h_zen3": "x86-64/family19h"}


def ophelp(pmu, *arguments, program=HOST_BIN / "ophelp", cpu_type=None):
    return subprocess.run([program, f"--cpu-type={cpu_type or TYPES[pmu]}", *arguments],
                          env={"LIBPFM_FORCE_PMU": pmu} if pmu else {},
                          capture_output=True, text=True)


@pytest.mark.parametrize("pmu, name, code, mask, extra", [
    ("skl", "MEM_LOAD_RETIRED.L1_MISS", 0xd1, 0x08, 0),
    ("skl", " mem_load_retired.l1_miss:5000:8:0:1", 0xd1, 0x08, 0),
    ("skl", "UOPS_ISSUED.STALL_CYCLES", 0x0e, 0x01, 1 << 24 | 1 << 23),
    ("skl", "MACHINE_CLEARS.COUNT", 0xc3, 0x01, 1 << 24 | 1 << 18),
    ("skl", "UOPS_ISSUED.ANY.c=3", 0x0e, 0x01, 3 << 24),
    ("amd64_fam19h_zen3", "RETIRED_FUSED_INSTRUCTIONS", 0x1d0, 0, 0),
])
def test_name_gives_code_mask_and_extra(pmu, name, code, mask, extra):
    found = [int(ophelp(pmu, *flag, name).stdout) for flag in ([], ["-u"], ["-E"])]
    assert found == [code, mask, extra]


@pytest.mark.parametrize("pmu, name, reason", [
    ("skl", "OFFCORE_RESPONSE_0.ANY_REQUEST", "second register"),
    ("skl", "FRONTEND_RETIRED.DSB_MISS", "second register"),
    ("skl", "UOPS_ISSUED.ANY.t=1", "both threads"),
    ("skl", "UOPS_ISSUED.ANY.intx", "transactions"),
    ("skl", "UOPS_ISSUED.ANY.u", "picks a mode"),
    ("skl", "MEM_LOAD_RETIRED", "needs a unit mask"),
    ("skl", "MEM_LOAD_RETIRED.L1_MISS:5000:4", "no unit mask 0x04"),
    ("skl", "MEM_LOAD_RETIRED.L1_MIS", "did you mean MEM_LOAD_RETIRED.L1_MISS?"),
    ("skl", "$(true); x", "unknown event"),
    ("amd64_fam19h_zen3", "RETIRED_FUSED_INSTRUCTIONS.g", "control bits"),
])
def test_refusal_gives_the_reason(pmu, name, reason):
    done = ophelp(pmu, name)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert reason in done.stderr


@pytest.mark.parametrize("pmu", TYPES)
def test_listed_names_are_taken_with_the_listed_code(pmu):
    rows = [line.split() for line in ophelp(pmu).stdout.splitlines()]
    codes = [(row[0], int(row[1], 16)) for row in rows if row[1:] and row[1].startswith("0x")]
    assert len(dict(codes)) == len(set(codes)) > 150
    names, wanted = zip(*codes[::10])
    assert tuple(map(int, ophelp(pmu, *names).stdout.split())) == wanted


def test_this_machines_names_are_not_given_to_another_cpu():
    assert "libpfm4" not in ophelp(None, cpu_type="i386/core_i7").stdout
    assert "libpfm4" not in ophelp("skl", cpu_type="arm/armv7").stdout


def test_tools_work_without_the_helper(tmp_path):
    alone = shutil.copy(HOST_BIN / "ophelp", tmp_path)
    assert ophelp("skl", "LLC_MISSES", program=alone).stdout == "46\n"
    assert "unknown event" in ophelp("skl", "UOPS_ISSUED.ANY", program=alone).stderr
