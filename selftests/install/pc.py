# SPDX-License-Identifier: GPL-2.0
"""Boots a Debian system from a disk, with its own kernel, initramfs and systemd."""

import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

from selftests.vm import emulator
from selftests.vm.guest_run import KERNEL_TROUBLE
from selftests.vm.host import HarnessError, call, say
from selftests.vm.machine import KERNEL_ARGS, SKIPPED_INITCALLS
from selftests.vm.targets import TARGETS

from .system import USER, System, login, pristine

TARGET = TARGETS["x86_64"]
TIMEOUT_SECONDS = 7200
PACKAGES = ["git", "initramfs-tools", "linux-headers-amd64", "linux-image-amd64", "make", "sudo",
            "systemd-sysv", "zstd"]
SETTINGS = {
    "etc/apt/apt.conf.d/yes": 'APT::Get::Assume-Yes "true";\n',
    # An initramfs with every driver takes an emulator minutes to make.
    "etc/initramfs-tools/conf.d/small": "MODULES=list\nCOMPRESSLEVEL=1\n",
    "usr/share/initramfs-tools/modules.d/disk": "ata_piix\nsd_mod\next4\n",
}
# These speed up the guest: QEMU is slow to switch page tables, and must translate code again when
# it appears at a new address.
FOR_SPEED = ["mitigations=off", "norandmaps", "init_on_alloc=0",
             f"initcall_blacklist={','.join(SKIPPED_INITCALLS)}"]

Steps = list[str]


def base() -> Path:
    return pristine(PACKAGES, SETTINGS)


def release(system: System) -> str:
    return next(system.root.glob("boot/vmlinuz-*")).name.removeprefix("vmlinuz-")


def compile_in(system: System, lines: Steps) -> None:
    """Run lines in a chroot, which is faster than a guest.

    They must not load the module, since a chroot shares this machine's kernel.
    """
    uname = "usr/local/bin/uname"
    system.write(uname, f'#!/bin/sh\n[ "$1" = -r ] && echo {release(system)} || /bin/uname "$@"\n',
                 0o755)
    system.call("apt-get", "update")
    for line in lines:
        system.type_in(USER, line)
    (system.root / uname).unlink()


@dataclass
class Pc:
    """A PC whose disk holds a system. boots gives the commands that the user types in each boot."""

    system: System
    boots: dict[str, Steps]
    logs: Path

    def __post_init__(self) -> None:
        self.disk = self.system.root.with_name("disk")
        for name, steps in self.boots.items():
            self.system.write(f"steps/{name}", self._script(name, steps), 0o755)
        call("mke2fs", "-q", "-t", "ext4", "-d", self.system.root, self.disk, "6G")

    @staticmethod
    def _script(name: str, steps: Steps) -> str:
        lines = ["#!/bin/sh", "exec >/dev/console 2>&1"]
        for number, step in enumerate(steps):
            log = f"/steps/{name}.{number}"
            lines += [f"echo $(cut -d ' ' -f 1 /proc/uptime) {shlex.quote(f'$ {step}')}",
                      f"{shlex.join(login(USER, step))} >{log} 2>&1 || {{ cat {log}; exit; }}"]
        return "\n".join([*lines, f"echo done >/steps/{name}.end\n"])

    def read(self, path: str) -> str:
        return call("debugfs", "-R", f"cat {path}", self.disk)

    def boot(self, name: str, *kernel_args: str) -> dict[str, str]:
        """Boot and run the named steps, all of which must succeed. Return what each printed."""
        console = self.logs / f"{name}.console"
        say(f"booting for '{name}'; the console is {console}")
        subprocess.run(self._command(name, console, kernel_args), check=True,
                       stdin=subprocess.DEVNULL, timeout=TIMEOUT_SECONDS)
        log = console.read_text(errors="replace")
        if KERNEL_TROUBLE.search(log) or not self.read(f"/steps/{name}.end"):
            raise HarnessError(f"the boot for '{name}' failed:\n{log}")
        printed = {}
        with open(self.logs / f"{name}.steps", "w") as transcript:
            for number, step in enumerate(self.boots[name]):
                printed[step] = self.read(f"/steps/{name}.{number}")
                print(f"$ {step}\n{printed[step]}", file=transcript)
        return printed

    def _command(self, name: str, console: Path, kernel_args: tuple[str, ...]) -> list[str]:
        # As a boot loader would, take the initramfs from the disk.
        initramfs = self.disk.with_name("initramfs")
        call("debugfs", "-R", f"dump /boot/initrd.img-{release(self.system)} {initramfs}",
             self.disk)
        command_line = [*KERNEL_ARGS, *FOR_SPEED, "console=ttyS0", "no_timer_check", "rw",
                        "root=/dev/sda", "systemd.show_status=0", f"systemd.run=/steps/{name}",
                        "systemd.run_success_action=poweroff",
                        "systemd.run_failure_action=poweroff", *kernel_args]
        return [str(emulator.program(TARGET)), "-accel", "tcg", "-machine", "pc",
                "-cpu", TARGET.cpu, "-m", "2G", "-nodefaults", "-nic", "none",
                "-display", "none", "-no-reboot", "-serial", f"file:{console}",
                "-drive", f"file={self.disk},format=raw,if=ide,cache=unsafe",
                "-kernel", f"{self.system.root}/boot/vmlinuz-{release(self.system)}",
                "-initrd", str(initramfs), "-append", " ".join(command_line)]
