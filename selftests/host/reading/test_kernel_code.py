# SPDX-License-Identifier: GPL-2.0
"""Modules and BPF programs are named only where, and while, they are known to be."""
import pytest

from selftests.host.helpers.programs import ARM, KALLSYMS, TEXT, kernel_recording
from selftests.host.helpers.reporting import Report
from selftests.host.helpers.synthetic import KERNEL, KERNEL_PID, padded
from selftests.vm.host import call

AREA, INIT_OFFSET = TEXT + 0x40000, 0x20000000
UNNAMED = "[kernel.kallsyms] (no symbols)"
TAGGED = "bpf_prog_0123456789abcdef"


def kernel_symbol(recording, offset, length, name, removed=False):
    fields = recording.pack("QIHH", AREA + offset, length, 1, removed)
    recording.side_band(17, fields + padded(name))


def sample(recording, *offsets):
    for offset in offsets:
        recording.sample(0, AREA + offset, mode=KERNEL)


def report_on(folder, recording, *lines):
    """A line is text, or the offset and the rest of a line for a code symbol."""
    (folder / "copy").write_text(KALLSYMS + "".join(
        f"{line}\n" if isinstance(line, str) else f"{AREA + line[0]:x} t {line[1]}\n"
        for line in lines))
    return Report("--kallsyms", folder / "copy", "-p", folder, data=recording.data)


def described(offset, build_id=""):
    return f"# module net {AREA + offset:x} 3000 {build_id}"


@pytest.mark.parametrize("lines", [
    [(-0x8000, "init_module [net]"), (0, "first [net]"), (0x1000, "send [net]")],
    [(0x1000, "send [net]")],
    [described(0x10000), (0x8000, "setup [net]"), (0x11000, "send [net]"), described(0x10000)],
    [(-0x1000, "first [net]"), (0, "send [net]")],
], ids=["init code below", "first page stripped", "reloaded elsewhere", "reloaded a page lower"])
def test_the_base_of_a_module_is_its_text(tmp_path, lines):
    recording = kernel_recording(0)
    recording.mmap(KERNEL_PID, AREA, 0x3000, "[net]")
    sample(recording, 0x1010)
    assert report_on(tmp_path, recording, *lines).by("image", "symbol") == {"[net] send": 1}


@pytest.mark.parametrize("lines, cause", [
    ([described(0, "cd" * 20), (0, "send [net]")], "another build"),
    ([described(0x8000), (0, "send [net]"), described(0)], "reloaded"),
    ([(0x8000, "init_module [net]"), (0x10000, "send [net]")], "being loaded")])
def test_doubtful_symbols_of_a_module_are_refused(tmp_path, lines, cause):
    recording = kernel_recording(0)
    recording.mmap(KERNEL_PID, AREA, 0x3000, "[net]", build_id=b"\xab" * 20)
    sample(recording, 0x10)
    report = report_on(tmp_path, recording, *lines)
    assert report.by("image", "symbol") == {"[net] (no symbols)": 1} and cause in report.warnings


def test_a_long_last_function_reaches_to_the_end_of_the_text(tmp_path):
    recording = kernel_recording(0)
    recording.mmap(KERNEL_PID, AREA, 0x5000, "[net]")
    sample(recording, 0x2ff0, 0x3000)
    assert report_on(tmp_path, recording, described(0), (0, "send [net]")).by("symbol") == {
        "send": 1, "(no symbols)": 1}


@pytest.mark.parametrize("tools", ["", ARM])
@pytest.mark.parametrize("vermagic, first", [("6.1 mod_unload", "setup"), ("6.1", "leave")])
def test_init_code_is_named_from_the_file_until_it_is_freed(tmp_path, tools, vermagic, first):
    (tmp_path / "net.c").write_text(
        f'__attribute__((section(".modinfo"))) const char info[] = "vermagic={vermagic}";\n'
        'void send(void) {}\n__attribute__((section(".exit.text"))) void leave(void) {}\n'
        '__attribute__((section(".init.text"))) void setup(void) {}\n')
    call(tools + "gcc", "-c", "-o", tmp_path / "net.ko", tmp_path / "net.c")
    recording = kernel_recording(0)
    recording.mmap(KERNEL_PID, AREA, 0x1000, "[net.init]", INIT_OFFSET)
    sample(recording, 2)
    kernel_symbol(recording, 0, 0x1000, "net", removed=True)
    sample(recording, 2)
    assert report_on(tmp_path, recording, (0, "idle [later]")).by("image", "symbol") == {
        f"[net.init] {first}": 1, UNNAMED: 1}


@pytest.mark.parametrize("listed", [True, False])
def test_code_that_ran_before_a_module_came_to_its_address(tmp_path, listed):
    recording = kernel_recording(0)
    if listed:
        recording.mmap(KERNEL_PID, AREA + 0x8000, 0x1000, "[older]", time=recording.time)
    sample(recording, 0x10)
    recording.mmap(KERNEL_PID, AREA, 0x1000, "[later]")
    report = report_on(tmp_path, recording, (0, "idle [later]"))
    assert report.by("image", "symbol") == {UNNAMED if listed else "[later] idle": 1}
    assert ("before it was loaded" in report.warnings) != listed


def test_bpf_programs_take_turns_at_an_address(tmp_path):
    recording = kernel_recording(0)
    recording.note("listed=bpf")
    for name in (TAGGED + "_first", TAGGED + "_a_name_that_is_"):
        kernel_symbol(recording, 0, 0x40, name)
        sample(recording, 0x3f, 0x40)
        kernel_symbol(recording, 0, 0x40, name, removed=True)
        sample(recording, 0x3f)
    report = report_on(tmp_path, recording, (0, TAGGED + "_a_name_that_is_long [bpf]"))
    assert (report.by("symbol"), report.warnings) == (
        {TAGGED + "_first": 1, TAGGED + "_a_name_that_is_long": 1, "(no symbols)": 4}, "")


def test_bpf_programs_from_kallsyms_alone_are_flagged_and_bounded(tmp_path):
    recording = kernel_recording(0)
    sample(recording, 0x10, 0x2000)
    report = report_on(tmp_path, recording, (0, "bpf_prog_a [bpf]"), (0x9000, "bpf_prog_b [bpf]"))
    assert report.by("symbol") == {"bpf_prog_a": 1, "(no symbols)": 1}
    assert "[bpf] may be wrong" in report.warnings


@pytest.mark.parametrize("name, is_function", [
    ("__sched_text_end", False), ("__init_scratch_end", False), ("__range_end", True)])
def test_the_mark_of_an_end_names_nothing(tmp_path, name, is_function):
    recording = kernel_recording(0)
    sample(recording, 0x10)
    assert report_on(tmp_path, recording, (0, name)).by("symbol") == {
        name if is_function else "(no symbols)": 1}
