# SPDX-License-Identifier: GPL-2.0
"""Tests the drop-in library and our Python module, on recordings whose contents are known."""
import os
import re
import struct
import subprocess

import pytest

from selftests.host.helpers.containers import file_mode, records
from selftests.host.helpers.named import Named
from selftests.host.helpers.programs import BIAS, KALLSYMS, TEXT, Program
from selftests.host.helpers.simpleperf import LIBRARY, each_sample, ndk_wrapper, own_module
from selftests.host.helpers.synthetic import CHAIN, KERNEL, KERNEL_PID, USER, Recording, padded
from selftests.support.paths import BUILD, ROOT
from selftests.vm.host import call

ReportLib = own_module.ReportLib
ARCH, CMDLINE = 6, 11
CONTEXT_USER = 2**64 - 512
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return Program(tmp_path_factory.mktemp("program") / "app", "-Wl,--build-id=0xabcdef01")


def saved(recording, folder, name="a.data"):
    (folder / name).write_bytes(recording.data)
    return folder / name


def add_feature(recording, number, *texts, counted=False):
    body = b"".join(recording.pack("I", len(padded(text))) + padded(text) for text in texts)
    body = recording.pack("I", len(texts)) * counted + body
    recording.add(80, recording.pack("Q", number) + body + bytes(-len(body) % 8))


def test_exports_are_the_headers_14():
    exported = call("nm", "-Dj", "--defined-only", LIBRARY).split()
    header = (ROOT / "tools/simpleperf/simpleperf_report.h").read_text()
    assert sorted(exported) == sorted(re.findall(r"^\w.*?(\w+)\(.*\);$", header, re.M))
    assert len(exported) == 14


def test_module_has_the_wrappers_methods():
    with ndk_wrapper("unread") as wrapper:
        assert {name for name in vars(type(wrapper)) if name[0] != "_"} <= set(dir(ReportLib))


@pytest.mark.parametrize("order", "<>")
def test_features_of_a_stream(tmp_path, order):
    recording = Recording(order=order)
    add_feature(recording, ARCH, "armv7l")
    add_feature(recording, CMDLINE, "operf", "café au lait", counted=True)
    recording.sample(5, 0x1000)
    recording.end_round()
    recording.mmap(5, 0x1000, 0x1000, "/late", build_id=b"\x12\x34")
    recording.note("substitution=one")
    recording.note("substitution=two é")
    recording.sample(5, 0x1000)
    path = saved(recording, tmp_path)

    with ndk_wrapper(path) as theirs, ReportLib(record_file=path) as ours:
        for lib, accent in (theirs, r"\xc3\xa9"), (ours, "é"):
            assert lib.GetNextSample().period == 1000
            assert (lib.GetArch(), lib.GetRecordCmd()) == ("armv7l", f'operf "caf{accent} au lait"')
            assert lib.MetaInfo()["substitution"] == f"one\ntwo {accent}"
            assert lib.MetaInfo()["event_type_info"] == "CPU_CYCLES,0,0"
            assert lib.GetBuildIdForPath("/late") == "0x1234" + "0" * 36
            assert [symbols[0].dso_name for _, _, symbols in each_sample(lib)] == ["/late"]


def test_meta_info_of_a_recording_without_notes(tmp_path):
    (tmp_path / "a.data").write_bytes(file_mode(records()))
    lib = ReportLib()
    lib.SetRecordFile(str(tmp_path / "a.data"))
    assert lib.MetaInfo() == {}


def test_samples_outlive_the_reader_and_callers_are_named_by_their_call(tmp_path, program):
    heavy, main = (BIAS + program.address[name] for name in ("heavy", "main"))
    assert heavy < main
    recording = program.recording(fields=CHAIN)
    recording.comm(5, b"\xff")
    recording.sample(5, heavy, 4, CONTEXT_USER, heavy, main, main + 4)
    with ReportLib(record_file=saved(recording, tmp_path)) as lib:
        (sample,) = lib
    assert os.fsencode(sample.thread_comm) == b"\xff"
    assert sample.symbol[:4] == (str(program.path), heavy - BIAS, "heavy", heavy - BIAS)
    assert [(entry.ip, entry.symbol.symbol_name) for entry in sample.callchain.entries] == [
        (main, "heavy"), (main + 4, "main")]
    with pytest.raises(own_module.ReportError, match="closed"):
        lib.GetNextSample()


# The expected names are what LLVM 14's llvm-cxxfilt prints. None means that it stays mangled.
@pytest.mark.parametrize("mangled, expected", [
    ("_Z3sumI3BoxEiRKT_IiES4_", None),
    ("_Z3sumIi3BoxEiRKT0_IT_ES5_", None),
    ("_Z3oneI3BoxEiRKT_IiE", "int one<Box>(Box<int> const&)"),
    ("_Z9PORT1_IRQP3BoxS0_", "PORT1_IRQ(Box*, Box*)"),
    ("_ZN3BoxcvT_IiEEv", "Box::operator int<int>()")])
def test_names_stay_mangled_where_llvm_gave_up(tmp_path, mangled, expected):
    Named().stack(1, mangled).save(tmp_path)
    with ReportLib(record_file=tmp_path) as lib:
        assert next(lib).symbol.symbol_name == (expected or mangled)


def test_handles_keep_their_own_symfs(tmp_path, program):
    path = saved(program.recording("heavy", path="/system/bin/app"), tmp_path)
    (tmp_path / "renamed").write_bytes(program.path.read_bytes())
    (tmp_path / "build_id_list").write_text(f"0x{'abcdef01':0<40}=renamed\r\n")
    with ReportLib(record_file=path) as found, ReportLib(record_file=path) as lost:
        found.GetArch()
        found.SetSymfs(tmp_path)
        lost.ShowIpForUnknownSymbol()
        assert next(found).symbol.symbol_name == "heavy"
        with pytest.warns(own_module.RecordingWarning, match="no symbols for /system/bin/app"):
            (sample,) = lost
    address = program.address["heavy"]
    assert sample.symbol[1:5] == (address, f"app[+{address:x}]", address, 1)


def test_kallsyms_is_read_at_once_and_names_modules(tmp_path):
    recording = Recording()
    recording.mmap(KERNEL_PID, TEXT, 0x1000, "[kernel.kallsyms]_text", TEXT)
    recording.mmap(KERNEL_PID, TEXT + 0x9000, 0x1000, "[disk]")
    for offset in 0x104, 0x9004:
        recording.sample(0, TEXT + offset, mode=KERNEL)
    (tmp_path / "symbols").write_text(KALLSYMS)
    with ReportLib(record_file=saved(recording, tmp_path), kallsyms=tmp_path / "symbols") as lib:
        (tmp_path / "symbols").unlink()
        assert [(sample.in_kernel, sample.thread_comm, *sample.symbol[:4]) for sample in lib] == [
            (True, "swapper", "[kernel.kallsyms]", TEXT + 0x104, "schedule", TEXT + 0x100),
            (True, "swapper", "[disk]", TEXT + 0x9004, "probe", TEXT + 0x9000)]


def test_build_id_follows_a_replaced_file(tmp_path):
    recording = Recording()
    for build in b"\x01", b"\x02":
        recording.mmap(5, 0x1000, 0x1000, "/lib", build_id=build)
        recording.sample(5, 0x1000, mode=USER)
    with ReportLib(record_file=saved(recording, tmp_path)) as lib:
        assert [lib.GetBuildIdForPath("/lib")[:4] for _ in lib] == ["0x01", "0x02"]


@pytest.mark.parametrize("setting, message", [
    ("SetSymfs", "not a folder"), ("SetKallsymsFile", "No such file"),
    ("SetLogSeverity", "verbose, debug")])
def test_refused_setting(setting, message):
    with ReportLib() as lib, pytest.raises(own_module.ReportError, match=message):
        getattr(lib, setting)("/no/such")
    with ndk_wrapper("unread") as lib, pytest.raises(Exception, match="Failed to set"):
        getattr(lib, setting)("/no/such")


@pytest.mark.parametrize("method", ["GetNextSample", "GetArch", "MetaInfo"])
def test_bad_recording_is_an_exception(tmp_path, method):
    damaged = Recording()
    damaged.add(9, struct.pack("Q", 1))
    (tmp_path / "foreign").write_text("This is plain text, and no recording.")
    for path, message in [(tmp_path / "absent", "No such file"), (tmp_path / "foreign", "foreign"),
                          (saved(damaged, tmp_path), "too short")]:
        with ReportLib(record_file=path) as lib:
            with pytest.raises(own_module.RecordingError, match=message):
                getattr(lib, method)()


def test_wrapper_hears_of_a_cut_recording(tmp_path, capfd):
    recording = Recording()
    for _ in range(3):
        recording.sample(5, 0x1000)
    recording.data = recording.data[:-9]
    with ndk_wrapper(saved(recording, tmp_path)) as lib:
        assert len(list(each_sample(lib))) == 2
    assert "truncated" in capfd.readouterr().err


def test_installed_library_serves_c_and_python_from_a_pipe(tmp_path, program):
    call("make", "-s", "-C", ROOT / "tools/host", "install-library", f"O={BUILD}/host",
         f"--old-file={BUILD}/host/lib/{LIBRARY.name}", f"PREFIX={tmp_path}")
    manual = (ROOT / "Documentation/simpleperf.rst").read_text()
    for suffix, language in ("c", "c"), ("py", "python"):
        block = re.search(rf"code-block:: {language}\n\n((?:   .*\n|\n)+)", manual)[1]
        (tmp_path / f"example.{suffix}").write_text(re.sub(r"(?m)^   ", "", block))
    flags = call("pkg-config", "--cflags", "--libs",
                 tmp_path / "lib/pkgconfig/simpleperf_report.pc").split()
    call("gcc", "-Wall", "-Werror", "example.c", *flags, f"-Wl,-rpath,{tmp_path}/lib",
         cwd=tmp_path)
    data = program.recording("heavy", "heavy", "main").data

    def run(*command, **environment):
        return subprocess.run([*command, "-"], input=data, stdout=subprocess.PIPE, check=True,
                              cwd=tmp_path, env=environment).stdout.decode().split()

    assert run("./a.out") == ["1000", "heavy", "1000", "heavy", "1000", "main"]
    assert run("/usr/bin/python3", "example.py", PYTHONPATH="lib/python3/dist-packages") == [
        "2000", "heavy", "1000", "main"]
