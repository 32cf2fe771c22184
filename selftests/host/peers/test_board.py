# SPDX-License-Identifier: GPL-2.0
"""Runs the commands of start-board.rst from the source archive, with armv7 as the board."""
import re
import shutil

from selftests.host.helpers import prebuilt
from selftests.host.helpers.installed import DEVICE_COMMANDS, unpacked_source
from selftests.install import pages
from selftests.support.paths import SELFTESTS
from selftests.vm import kernel, rootfs
from selftests.vm.host import call
from selftests.vm.targets import TARGETS

TARGET = TARGETS["armv7"]
# Replace the module and tools that the harness put in the guest with those just installed.
FLASH = f"""rmmod oprofile
rm -r /lib/modules; (cd /usr/bin && rm {" ".join(DEVICE_COMMANDS)})
cp -a rootfs/. /
"""


def test_from_the_source_to_a_report(tmp_path):
    source, board = unpacked_source(tmp_path), tmp_path / "board"
    root = board / "rootfs"
    prebuilt.add_module_objects(source, TARGET)
    prebuilt.add_cross_objects(source, TARGET)
    prebuilt.add_native_objects(source / "build/host", source)

    def on_workstation(lines):
        return call("bash", "-ec", "\n".join(lines), cwd=source, **prebuilt.KBUILD_SETTINGS,
                    KDIR=kernel.build_dir(TARGET.kernel), ROOTFS=root)

    on_workstation(pages.commands("board-build"))
    printed = call(SELFTESTS / "vm/run", "--target=armv7", "--icount=1", f"--dir={board}", "--",
                   "sh", "-ec", FLASH + "\n".join(pages.commands("board")))
    assert re.search(r"^ok +Back end +native", printed, re.M)

    shutil.copytree(board / "oprofile_data", source / "oprofile_data")
    shutil.copytree(rootfs.root(TARGET.kernel) / "bin", root / "bin")
    report = on_workstation(pages.commands("board-report"))
    assert "CPU_CYCLES" in report
    assert re.search(r"^\d+ .* busybox +(\(no symbols\)|busybox@0x)", report, re.M)
    assert "kernfs_fop_readdir" in (source / "profile.html").read_text()
