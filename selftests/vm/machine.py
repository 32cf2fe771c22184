# SPDX-License-Identifier: GPL-2.0
"""Turns a target and a run's options into a QEMU command line."""

from dataclasses import dataclass, field
from pathlib import Path

from . import devicetree, emulator, kernel, rootfs, stock
from .host import call, put
from .targets import MIB, Target

KERNEL_ARGS = [
    "loglevel=5",  # the console shows warnings and worse
    "oops=panic", "panic=-1",  # with -no-reboot, a crash ends QEMU at once
    "cryptomgr.notests",
]
# These initcalls are slow under emulation, and no test needs them. All the BPF ones must go,
# since whichever runs first parses the kernel's whole BTF.
SKIPPED_INITCALLS = [
    "ftrace_check_for_weak_functions", "slab_sysfs_init", "blake2s_mod_init", "crypto_kdf108_init",
    "cubictcp_register", "kfunc_init", "bpf_rstat_kfunc_init", "bpf_key_sig_kfuncs_init",
    "bpf_prog_test_run_init", "bpf_tcp_ca_kfunc_init",
]


@dataclass
class Machine:
    target: Target
    cpus: int = 1
    icount: int | None = None
    kernel_args: list[str] = field(default_factory=list)
    qemu_args: list[str] = field(default_factory=list)
    device_tree_source: str = ""

    def command(self, ram: int, scratch: Path, console: Path) -> list[str]:
        """Build what is stale, and return the command. ram is the descriptor of the RAM's file."""
        board = self.target.board
        command = self._hardware() + [
            "-object", f"memory-backend-file,id=ram,size={board.ram_size},share=on,"
                       f"mem-path=/proc/self/fd/{ram}",
            "-machine", "memory-backend=ram",
            "-serial", f"file:{console}", *board.qemu_args,
            "-kernel", str(kernel.boot_image(self.target, may_suspend=self.icount is None)),
            "-initrd", str(rootfs.initramfs(self.target.kernel)),
            "-append", self._kernel_command_line(),
        ]
        if (self.target.pmu_interrupt or self.target.deep_idle or board.dtb
                or self.device_tree_source):
            command += ["-dtb", str(self._device_tree(scratch / "board.dtb"))]
        if self.icount is not None:
            command += ["-icount", f"shift={self.icount},sleep=off"]
        return command + self.qemu_args

    def _device_tree(self, dtb: Path) -> Path:
        if name := self.target.board.dtb:
            put(stock.find(self.target.kernel, f"usr/lib/linux-image-*/{name}"), dtb)
        else:
            call(*self._hardware(), "-machine", f"dumpdtb={dtb}")
        devicetree.amend(dtb, self.target, self.device_tree_source)
        return dtb

    def _hardware(self) -> list[str]:
        board = self.target.board
        return [str(emulator.program(self.target, self.cpus, self.icount is not None)),
                "-accel", "tcg", "-machine", board.machine, "-cpu", self.target.cpu,
                "-smp", str(self.cpus), "-m", f"{board.ram_size // MIB}M",
                "-nodefaults", "-nic", "none", "-display", "none", "-no-reboot"]

    def _kernel_command_line(self) -> str:
        board = self.target.board
        return " ".join([*KERNEL_ARGS, f"link_window={board.ram_base + board.window_offset:#x}",
                         f"initcall_blacklist={','.join(SKIPPED_INITCALLS)}", *board.kernel_args,
                         *self.target.kernel_args, *self.kernel_args])
