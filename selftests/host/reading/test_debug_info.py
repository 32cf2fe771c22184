# SPDX-License-Identifier: GPL-2.0
"""Debug information is read wherever it is stored, and not believed where its code is gone."""
import random
import re
import shutil

import pytest

from selftests.host.helpers.annotating import run_tool
from selftests.host.helpers.binaries import Binary, assert_archive_agrees, frames
from selftests.host.helpers.inlining import build, everywhere, plain_frames
from selftests.host.helpers.programs import ARM, HERE, TEXT, kernel_recording
from selftests.host.helpers.reporting import Report, opreport
from selftests.host.helpers.synthetic import KERNEL, KERNEL_PID
from selftests.vm.host import call


@pytest.mark.parametrize("compiler", ["gcc", ARM + "gcc"])
@pytest.mark.parametrize("flags", [
    "-gz=zlib", "-gz=zlib-gnu", "-gz -gdwarf-3", "-gsplit-dwarf", "-gsplit-dwarf -gdwarf-4",
    "-gsplit-dwarf -gz"])
def test_every_way_to_store_it_gives_the_same_frames(files, compiler, flags):
    expected = plain_frames(files, *re.findall("-gdwarf-.", flags), compiler=compiler)
    recording = everywhere(build(files, *flags.split(), compiler=compiler))
    assert frames(recording) == expected
    assert_archive_agrees(recording.data, files)


def test_a_package_of_split_units(files):
    expected = plain_frames(files)
    recording = everywhere(build(files, "-gsplit-dwarf", "-gdwarf-4"))
    call("dwp", "-o", "app.dwp", "one.dwo", "two.dwo", cwd=files)
    for unit in files.glob("*.dwo"):
        unit.unlink()
    assert frames(recording) == expected
    assert_archive_agrees(recording.data, files)


def test_split_units_that_moved_or_were_rebuilt(files):
    data = everywhere(build(files, "-gsplit-dwarf")).data
    (files / "moved/deep").mkdir(parents=True)
    for unit in files.glob("*.dwo"):
        unit.rename(files / "moved/deep" / unit.name)
    build(files, "-gsplit-dwarf", "-Dinnermost=impostor", name="other")
    lost, found = opreport("-dg", data=data), opreport("-dg", "-p", files / "moved", data=data)
    assert "[inlined]" not in lost.stdout and lost.stderr.count(".dwo was not found") == 1
    assert "innermost [inlined]" in found.stdout and not found.stderr
    assert not opreport("-l", data=data).stderr


@pytest.mark.parametrize("link", [["-M", "/usr/lib/debug/.dwz/all"], ["-r"],
                                  ["-5", "-M", "/usr/lib/debug/.dwz/all"]])
def test_dwzs_supplementary_file_under_a_root(files, link):
    expected = plain_frames(files)
    (files / "usr/lib/debug/.dwz").mkdir(parents=True)
    recording = everywhere(Binary(files / "app"), path="/app")
    shutil.copy(files / "app", files / "twin")
    call("dwz", "-m", "usr/lib/debug/.dwz/all", *link, "app", "twin", cwd=files)
    assert b"innermost" not in (files / "app").read_bytes()
    assert frames(recording, files) == expected
    assert_archive_agrees(recording.data, files, "-R", files)


def test_a_supplementary_file_of_another_build_is_not_used(files):
    for name, flag in ("app", "-g"), ("other", "-Dinnermost=impostors"):
        build(files, flag, name=name)
        shutil.copy(files / name, files / "twin")
        call("dwz", "-m", files / "all", name, "twin", cwd=files)
    program = Binary(files / "app")
    report = opreport("-dg", data=everywhere(program).data)
    assert "impostor" not in report.stdout and "supplementary" in report.stderr


@pytest.mark.parametrize("flags", ["-fuse-ld=bfd", "-fuse-ld=bfd -gdwarf-4", "-fuse-ld=gold",
                                   "-fuse-ld=lld", "-gsplit-dwarf"])
def test_discarded_code_lends_no_line_and_no_inlined_frame(files, flags):
    (files / "app.c").write_text(
        'volatile int sink;\n'
        'static inline __attribute__((always_inline)) void ghost(void) { asm(".skip 40"); }\n'
        'void unused(void) {\n' + "ghost(); sink++;\n" * 400 + '}\n'
        '#line 1000\nint main(void) { while (sink < 9) sink += sink * 7 % 5; return sink; }\n')
    call("gcc", "-O1", "-g", "-ffunction-sections", "-Wl,--gc-sections,--build-id", *flags.split(),
         "app.c", "-o", "app", cwd=files)
    program = Binary(files / "app")
    assert "unused" not in program.functions
    found = frames(program.recording(program.text))
    assert {(symbol, name, line) for symbol, stack in found for name, _, line, _ in stack} == {
        ("main", "main", 1000)}
    assert_archive_agrees(program.samples_in("main"), files)


def test_a_function_that_starts_with_inlined_code_is_in_its_own_file(files):
    program = build(files)
    data = program.samples_in("work")
    assert frames(program.recording([program.functions["work"].start]))[0][1][0][0] == "in_between"
    assert Report("-g", data=data).by("file", "line") == {f"{files}/two.c 3": 1}
    assert "void work(long n) /* work total" in run_tool("opannotate", "-s", "--input=-",
                                                         data=data).stdout


@pytest.mark.parametrize("recorded", ["[my_disk]", "/lib/modules/6.1/my-disk.ko.xz"])
@pytest.mark.parametrize("packer", ["gzip", "xz", "zstd"])
def test_a_compressed_module_under_a_root(files, packer, recorded):
    module = files / "lib/modules/6.1/kernel/drivers/my-disk.ko"
    module.parent.mkdir(parents=True)
    call("gcc", "-O1", "-g", "-gz", "-r", "-Wl,--build-id=0xabcdef01", "-o", module,
         HERE / "known.c")
    line = call("addr2line", "-j", ".text", "-e", module, "4").split()[0]
    call(packer, module)
    module.unlink(missing_ok=True)
    recording = kernel_recording(0)
    recording.mmap(KERNEL_PID, TEXT + 0x20000, 0x1000, recorded, build_id=b"\xab\xcd\xef\x01")
    recording.sample(0, TEXT + 0x20004, mode=KERNEL)
    row, = Report("-dg", "-R", files, data=recording.data).rows
    assert (row["symbol"], f"{row['file']}:{row['line']}") == ("heavy", line)
    assert_archive_agrees(recording.data, files, "-R", files)


@pytest.mark.parametrize("victim", ["app", "app.dwp"])
def test_damaged_tables_crash_nothing(files, victim):
    data = everywhere(build(files, "-gsplit-dwarf", "-gdwarf-4")).data
    call("dwp", "-o", "app.dwp", "one.dwo", "two.dwo", cwd=files)
    for unit in files.glob("*.dwo"):
        unit.unlink()
    intact, choice = (files / victim).read_bytes(), random.Random(5)
    for _ in range(40):
        damaged = bytearray(intact)
        for _ in range(20):
            damaged[-choice.randrange(1, min(len(intact), 6000))] = choice.choice([0, 1, 127, 255])
        (files / victim).write_bytes(damaged)
        assert sum(Report("-dg", data=data).by("image").values()) > 100
