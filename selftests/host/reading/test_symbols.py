# SPDX-License-Identifier: GPL-2.0
"""Symbols agree with binutils and perf, and a wrong file is never used."""
import re
import subprocess

import pytest

from selftests.host.helpers.programs import (ARM, BIAS, HERE, KALLSYMS, TEXT, Program,
                                             kernel_recording)
from selftests.host.helpers.reporting import Report, opreport
from selftests.host.helpers.synthetic import CHAIN, KERNEL, KERNEL_PID, Recording
from selftests.support.build import library_client
from selftests.vm.host import call


@pytest.mark.parametrize("tools, flags", [
    ("", []), ("", ["-no-pie"]), ("", ["-fuse-ld=gold"]), ("", ["-Wl,-z,ibtplt"]),
    ("", ["-fuse-ld=lld", "-Wl,--build-id"]), (ARM, ["-mthumb"]), (ARM, ["-marm"])])
def test_any_layout(tmp_path, tools, flags):
    names = ["heavy", "main", "getppid@plt"]
    data = Program(tmp_path / "app", *flags, tools=tools).recording(*names).data
    assert Report(data=data).by("symbol") == dict.fromkeys(names, 1)


def test_stripped_binary_gets_its_names_from_a_copy_but_not_from_another_build(tmp_path):
    for folder in ("root", "build/deep", "other"):
        (tmp_path / folder).mkdir(parents=True)
    program = Program(tmp_path / "build/deep/app", tools=ARM)
    Program(tmp_path / "other/app", "-O2", tools=ARM)
    call(ARM + "strip", "-o", tmp_path / "root/app", program.path)
    data = program.recording("heavy", path="/app").data

    assert Report("-R", tmp_path / "root", data=data).by("symbol") == {"(no symbols)": 1}
    assert Report("-R", tmp_path / "root", "-p", tmp_path / "build",
                  data=data).by("symbol") == {"heavy": 1}
    wrong = Report("-R", tmp_path / "other", data=data)
    assert wrong.by("symbol") == {"(no symbols)": 1} and "build id mismatch" in wrong.warnings


def test_debug_file_by_link_and_by_build_id(tmp_path):
    program, debug = Program(tmp_path / "app", "-Wl,--build-id=0xabcdef01"), tmp_path / "app.dbg"
    data = program.recording("heavy").data
    call("objcopy", "--only-keep-debug", program.path, debug)
    call("objcopy", "-S", f"--add-gnu-debuglink={debug}", program.path)
    assert Report(data=data).by("symbol") == {"heavy": 1}

    folder = tmp_path / "usr/lib/debug/.build-id/ab"
    folder.mkdir(parents=True)
    debug.rename(folder / "cdef01.debug")
    program.path.unlink()
    assert Report("-R", tmp_path, data=data).by("symbol") == {"heavy": 1}


def test_symbols_packed_into_a_stripped_binary(tmp_path):
    program, mini = Program(tmp_path / "app"), tmp_path / "mini"
    data = program.recording("heavy").data
    call("objcopy", "--only-keep-debug", program.path, mini)
    call("xz", mini)
    call("objcopy", "-S", f"--add-section=.gnu_debugdata={mini}.xz", program.path)
    assert Report(data=data).by("symbol") == {"heavy": 1}


def test_the_stub_of_an_indirect_function(tmp_path):
    source = tmp_path / "indirect.c"
    source.write_text('static void variant(void) {}\nstatic void *pick(void) { return variant; }\n'
                      'void copy(void) __attribute__((ifunc("pick")));\n'
                      'void use(void) { copy(); }\n')
    program = Program(tmp_path / "app", source)
    stub, = (name for name in program.address if re.fullmatch(r"\*ABS\*\+\w+@plt", name))
    assert Report(data=program.recording(stub).data).by("symbol") == {"copy@plt": 1}


def test_smart_demangling(tmp_path):
    name = ("_Z4joinRKSt6vectorINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEESaIS5_EE")
    (tmp_path / "perf-5.map").write_text(f"1000 10 {name}\n")
    recording = Recording()
    recording.mmap(5, 0x1000, 0x1000, "//anon")
    recording.sample(5, 0x1000)
    for style, expected in [("none", name), ("normal", call("c++filt", name).strip()),
                            ("smart", "join(std::vector<std::string> const&)")]:
        report = Report("-p", tmp_path, "-D", style, "-i", "join,_Z4*", data=recording.data)
        assert report.by("symbol") == {expected: 1}


def test_jit_map_and_demangling(tmp_path):
    (tmp_path / "perf-5.map").write_text(
        "1000 10 _ZN1a1bEi\r\n1010 10 _RNvC5crate4main\n")
    recording = Recording()
    recording.mmap(5, 0x1000, 0x1000, "//anon")
    recording.sample(5, 0x1000)
    recording.sample(5, 0x1010)
    assert Report("-p", tmp_path, data=recording.data).by("symbol") == {
        "a::b(int)": 1, "crate::main": 1}


@pytest.mark.parametrize("text", [KALLSYMS, "\ufeff" + KALLSYMS.replace("\n", " \r\n\r\n ")])
@pytest.mark.parametrize("slide, module", [(0, "[disk] probe"),
                                           (0x200000, "[kernel.kallsyms] (no symbols)")])
def test_kallsyms(tmp_path, text, slide, module):
    (tmp_path / "copy").write_text(text)
    data = kernel_recording(slide, 0, 0x210, 0x9010).data
    assert Report("--kallsyms", tmp_path / "copy", data=data).by("image", "symbol") == {
        "[kernel.kallsyms] _text": 1, "[kernel.kallsyms] idle": 1, module: 1}


def test_modules_come_and_go(tmp_path):
    (tmp_path / "copy").write_text(KALLSYMS)
    recording = kernel_recording(0)
    for name in ("[net]", "[disk]"):
        recording.mmap(KERNEL_PID, TEXT + 0x20000, 0x1000, name)
        recording.sample(0, TEXT + 0x20010, mode=KERNEL)
    assert Report("--kallsyms", tmp_path / "copy", data=recording.data).by("image", "symbol") == {
        "[net] (no symbols)": 1, "[disk] probe": 1}


@pytest.mark.parametrize("tools", ["", ARM])
@pytest.mark.parametrize("listed", [False, True])
def test_a_modules_lines_agree_with_addr2line(tmp_path, tools, listed):
    module = tmp_path / "disk.ko"
    call(tools + "gcc", "-O2", "-g", "-c", "-o", module, HERE / "known.c")
    sections = dict(re.findall(r"(\.text\S*) +(\w+ .*)", call("objdump", "-h", module)))
    size, align = int(sections[".text"].split()[0], 16), 2 ** int(sections[".text.startup"][-1])
    main = -(-size // align) * align
    (tmp_path / "copy").write_text(KALLSYMS.replace("probe", "heavy") +
                                   f"{TEXT + 0x9000 + main:x} t main\t[disk]\n")
    recording = kernel_recording(0)
    recording.mmap(KERNEL_PID, TEXT + 0x20000, 0x1000, "[disk]")
    expected = []
    for section, start in ((".text", 0), (".text.startup", main)):
        for offset in range(0, 20, 4):
            recording.sample(0, TEXT + 0x20000 + start + offset, mode=KERNEL)
            expected.append(call(tools + "addr2line", "-j", section, "-e", module,
                                 hex(offset)).split()[0])
    rows = Report("-dg", "-s", "vma", "-p", tmp_path, *["--kallsyms", tmp_path / "copy"] * listed,
                  data=recording.data).rows
    assert [f"{row['file']}:{row['line']}" for row in rows] == expected


def test_code_that_the_kernel_made():
    recording = kernel_recording(0)
    recording.side_band(17, recording.pack("QIHH", TEXT + 0x30000, 64, 1, 0) + b"bpf_prog_x".ljust(
        16, b"\0"))
    recording.sample(0, TEXT + 0x30020, mode=KERNEL)
    assert Report(data=recording.data).by("symbol") == {"bpf_prog_x": 1}


def test_details_layout(tmp_path):
    program = Program(tmp_path / "app")
    start = program.address["heavy"]
    end = program.address["main"]
    lines = {address: call("addr2line", "-sfe", program.path, hex(address)).split()[:2]
             for address in range(start, end)}
    inlined = next(address for address, (name, _) in lines.items() if name == "step")
    recording = program.recording("heavy", "main", "main", "main", "main")
    for _ in range(3):
        recording.sample(5, BIAS + inlined)
    assert opreport("-ndg", "-i", "heavy", data=recording.data).stdout.splitlines() == [
        "vma      samples  %        linenr info                 symbol name",
        f"{start:08x} 4        100.000  {lines[start][1]:28}heavy",
        f"  {start:08x} 1        25.0000  {lines[start][1]}",
        f"  {inlined:08x} 3        75.0000  {lines[inlined][1]:28}step [inlined]"]
    assert "37.5000" in opreport("-nd%", data=recording.data).stdout


def test_vmlinux_with_kaslr(tmp_path):
    kernel = Program(tmp_path / "kernel")
    recording = Recording()
    recording.mmap(KERNEL_PID, TEXT, 1 << 20, "[kernel.kallsyms]main",
                   TEXT + kernel.address["main"])
    recording.sample(0, TEXT + kernel.address["heavy"], mode=KERNEL)
    report = Report("--vmlinux", kernel.path, data=recording.data)
    assert report.by("symbol") == {"heavy": 1} and "unverified" in report.warnings


def test_a_foreign_kernel_is_not_named_from_this_one():
    report = Report(data=kernel_recording(0, 0x210).data)
    assert report.by("symbol") == {"(no symbols)": 1} and "--kallsyms" in report.warnings


@pytest.mark.parametrize("tools", ["", ARM])
def test_stacks_lines_and_inlines_agree_with_addr2line(tmp_path, tools):
    program = Program(tmp_path / "app", tools=tools)
    recording, caller, expected = program.recording(fields=CHAIN), program.address["main"], []
    for address in range(program.address["heavy"], caller - 4, 2):
        recording.sample(5, BIAS + address, 3, 2**64 - 512, BIAS + address, BIAS + caller + 2)
        lines = call(tools + "addr2line", "-fie", program.path, hex(address), hex(caller))
        expected.append(re.sub(r"\(discriminator \d+\)", "", lines).split())
    got = subprocess.check_output([library_client("print_stacks")], input=recording.data).decode()
    assert [line.split() for line in got.splitlines()] == expected
    assert "step" in got


def test_past_64_inlines_the_innermost_are_left_out(tmp_path):
    inline = "static inline __attribute__((always_inline)) void"
    (tmp_path / "deep.c").write_text(
        f'{inline} f70(void) {{ asm("nop"); }}\n'
        + "".join(f"{inline} f{n}(void) {{ f{n + 1}(); }}\n" for n in range(69, 0, -1))
        + "void f0(void) { f1(); }\n")
    recording = Program(tmp_path / "app", tmp_path / "deep.c").recording("f0")
    got = subprocess.check_output([library_client("print_stacks")], input=recording.data).decode()
    assert got.split()[::2] == [f"f{n}" for n in range(63, -1, -1)]


def test_counts_equal_perfs(tmp_path):
    program, data = Program(tmp_path / "app"), tmp_path / "app.data"
    if subprocess.run(["perf", "record", "-qN", "-e", "cpu-clock:u", "-c", "50000", "-o", data,
                       program.path]).returncode:
        pytest.skip("perf may not record on this machine")
    listing = call("perf", "report", "-i", data, "--stdio", "-d", "app", "-F", "sample,sym")
    truth = {name: int(count) for count, name in re.findall(r"(\d+) +\[\.\] (\S+)", listing)}
    ours = Report("--input", data).by("image", "symbol")
    assert (ours["app heavy"], ours.get("app main")) == (truth["heavy"], truth.get("main"))
