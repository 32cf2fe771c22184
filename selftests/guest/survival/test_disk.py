# SPDX-License-Identifier: GPL-2.0
"""The daemon on ext4, through a power cut (QEMU is killed and boots again), and on a slow disk."""
import hashlib
import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from selftests.guest.survival.kept import check_opreport, check_perf, check_repaired
from selftests.support.paths import GUEST_DIR, SELFTESTS
from selftests.support.readers import opreport_rows
from selftests.support.stream import Stream
from selftests.vm.host import call

MODULES = ["virtio_mmio", "virtio_blk", "crc16", "crc32c_generic", "mbcache", "jbd2", "ext4"]
# Under these options, a file's size can reach the disk before its data.
ZERO_FILLING = "data=writeback,nodelalloc"


class Board:
    """A guest with a disk. It has no --icount, whose clock would leap during waits for the disk."""

    def __init__(self, guest, folder, mount_options):
        self.vm = [SELFTESTS / "vm/run", "--target", guest.target.name]
        self.folder, self.mount_options = folder, mount_options
        self.share = folder / GUEST_DIR
        (self.share / "modules").mkdir(parents=True)
        shutil.copy(guest.workloads / "split", self.share)
        shutil.copy(Path(__file__).with_name("disk.sh"), self.share)
        tree = Path(call(*self.vm, "--print", "modules").strip())
        for order, name in enumerate(MODULES):
            shutil.copy(next((tree / "kernel").rglob(f"{name}.ko")),
                        self.share / f"modules/{order}-{name}.ko")
        subprocess.run(["/sbin/mke2fs", "-q", "-t", "ext4", "-b", "4096", folder / "disk", "64M"],
                       check=True)

    def command(self, step, drive_options=""):
        return [*self.vm, "--dir", self.share, "--qemu",
                f"-pidfile qemu.pid -drive if=none,id=disk,format=raw,file=disk{drive_options}"
                " -device virtio-blk-device,drive=disk",
                "--", "sh", "disk.sh", step, self.mount_options]

    def record_until_the_cut(self):
        """Record, then kill QEMU. Return the words of each line that the guest printed."""
        with subprocess.Popen(self.command("record"), cwd=self.folder, text=True,
                              stdout=subprocess.PIPE) as harness:
            lines = []
            for line in harness.stdout:
                if line == "ready\n":
                    os.kill(int((self.folder / "qemu.pid").read_text()), signal.SIGKILL)
                    return lines
                lines.append(line.split())
        pytest.fail(f"the guest ended by itself, after {lines}")

    def run(self, *how):
        subprocess.run(self.command(*how), cwd=self.folder, check=True)


@pytest.mark.parametrize("mount_options", ["defaults", ZERO_FILLING])
def test_a_power_cut_leaves_all_up_to_the_dump(guest, tmp_path, mount_options):
    board = Board(guest, tmp_path, mount_options)
    (_, received), *digests = board.record_until_the_cut()
    board.run("recover")

    before, after = board.share / "before", board.share / "after"
    assert len(digests) == 4
    for digest, name in digests:
        copies = [board.share / "daemonrc"] if "/" in name else [before / name, after / name]
        assert {hashlib.md5(copy.read_bytes()).hexdigest() for copy in copies} == {digest}, name
    assert json.loads((board.share / "status.json").read_text())["daemon_pid"] is None

    check_opreport(before, tmp_path, int(received))
    if mount_options == ZERO_FILLING:
        assert (before / "perf.data").read_bytes().endswith(bytes(16384))
    else:
        check_perf(before, tmp_path, int(received))
    check_repaired(after, tmp_path, int(received))

    assert not Stream(board.share / "next/perf.data").notes("warning")
    assert opreport_rows(board.share / "next/perf.data", tmp_path)


def test_a_dump_ends_though_samples_outrun_the_disk(guest, tmp_path):
    board = Board(guest, tmp_path, "defaults")
    board.run("outrun", ",throttling.iops-write=50")
    rows = opreport_rows(board.share / "perf.data", tmp_path)
    assert sum(row.samples for row in rows) >= int((board.share / "received").read_text()) > 0
