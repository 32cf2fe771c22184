# SPDX-License-Identifier: GPL-2.0
"""Runs make as a user would, and checks an installed tree."""
import subprocess

from selftests.host.helpers.synthetic import Recording
from selftests.support.paths import ROOT
from selftests.vm.host import call

DEVICE_COMMANDS = ["ocount", "opcontrol", "operf", "ophelp", "oprofiled", "optop"]
COMMANDS = sorted(DEVICE_COMMANDS + [folder.name for folder in ROOT.glob("tools/host/op*")])
PYTHON_CLIENT = """
from simpleperf_report import ReportLib
library = ReportLib()
library.SetRecordFile("perf.data")
print(library.GetNextSample().thread_comm)
"""
C_CLIENT = """
#include <simpleperf_report.h>
#include <stdio.h>
int main(void) { return puts(GetNextSample(CreateReportLib())->thread_comm) < 0; }
"""


def unpacked_source(folder):
    """Make the source archive and unpack it. Both happen in folder, since tests run in parallel."""
    call("make", "dist", f"BUILD={folder}", cwd=ROOT)
    archive = next(folder.glob("oprofilefs-*.tar.gz"))
    call("tar", "-xf", archive, cwd=folder)
    return folder / archive.name.removesuffix(".tar.gz")


def files(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*")
                  if path.is_symlink() or not path.is_dir())


def check_commands(prefix):
    """Check that each command is installed with its completion, and has the usual options."""
    assert files(prefix / "bin") == COMMANDS
    for name in COMMANDS:
        program = prefix / "bin" / name
        assert "Example" in call(program, "--help"), name
        assert call(program, "--version").startswith(f"{name} "), name
        assert subprocess.run([program, "--no-such-option"], capture_output=True).returncode == 2
        assert (prefix / "share/bash-completion/completions" / name).exists()
    assert "MEM_LOAD_RETIRED.L1_MISS" in call(
        prefix / "bin/ophelp", "--cpu-type=i386/core_i7", LIBPFM_FORCE_PMU="skl")


def check_reports(prefix, library_folder, scratch):
    """opreport, the Python module and a C program each find the one sample of a recording."""
    recording = Recording()
    recording.comm(7, "lonely")
    recording.sample(7, 0x1000)
    data = scratch / "perf.data"
    data.write_bytes(recording.data)
    assert ",lonely," in call(prefix / "bin/opreport", "-l", "--format=csv", f"--input={data}")

    module = next(prefix.glob("lib/python3*/*/simpleperf_report"))
    assert call("/usr/bin/python3", "-c", PYTHON_CLIENT, cwd=scratch, PYTHONPATH=module.parent,
                LD_LIBRARY_PATH=library_folder) == "lonely\n"

    flags = call("pkg-config", "--cflags", "--libs", "simpleperf_report",
                 PKG_CONFIG_PATH=library_folder / "pkgconfig", PKG_CONFIG_SYSROOT_DIR=prefix.parent,
                 PKG_CONFIG_ALLOW_SYSTEM_CFLAGS="1", PKG_CONFIG_ALLOW_SYSTEM_LIBS="1")
    (scratch / "client.c").write_text(C_CLIENT)
    call("gcc", "client.c", *flags.split(), cwd=scratch)
    assert call("./a.out", cwd=scratch, LD_LIBRARY_PATH=library_folder) == "lonely\n"
