# SPDX-License-Identifier: GPL-2.0
"""Builds the kernel modules that guest tests load. Its arguments: TARGET DESTINATION [SOURCE]."""
import shutil
import sys
from pathlib import Path

from selftests.vm import kernel, product
from selftests.vm.host import BUILD, call, put, refreshed
from selftests.vm.targets import TARGETS, Kernel


def from_source(guest_kernel: Kernel, source: Path) -> Path:
    folder = BUILD / guest_kernel.name / source.stem

    def build() -> None:
        put(source, folder / source.name)
        (folder / "Kbuild").write_text(f"obj-m := {source.stem}.o\n")
        call(*product.kbuild_command(guest_kernel, folder), "modules")

    inputs = [source, kernel.build_dir(guest_kernel) / ".config"]
    return refreshed(folder, inputs, build) / f"{source.stem}.ko"


def ours_without_kprobes(guest_kernel: Kernel) -> Path:
    """Link our module as for a kernel without kprobes, reusing the objects of the usual build."""
    usual = product.module(guest_kernel)
    folder = BUILD / guest_kernel.name / "without-kprobes"

    def build() -> None:
        shutil.rmtree(folder / "module", ignore_errors=True)
        shutil.copytree(usual.parent, folder / "module", symlinks=True)
        # Update the paths in kbuild's saved commands, or it would compile everything again.
        for record in folder.rglob(".*.cmd"):
            record.write_text(record.read_text().replace(str(usual.parent), f"{folder}/module"))
        call(*product.kbuild_command(guest_kernel, folder / "module"), "CONFIG_KPROBES=", "modules")

    return refreshed(folder, [usual], build) / "module" / usual.name


def main(target: str, destination: str, source: str = "") -> None:
    guest_kernel = TARGETS[target].kernel
    put(from_source(guest_kernel, Path(source)) if source else ours_without_kprobes(guest_kernel),
        Path(destination))


if __name__ == "__main__":
    main(*sys.argv[1:])
