# SPDX-License-Identifier: GPL-2.0
"""Builds small kernels from Debian's source, with the options in kernels/."""

from pathlib import Path

from .debian import host_archive
from .host import (CACHE, HERE, JOBS, NICE, TREE, HarnessError, cached, call, digest, empty_folder,
                   install, locked, say)
from .targets import Kernel

CONFIGS = HERE / "kernels"
SOURCE_PACKAGE = "linux-source-6.1"
ADD_TO_KERNEL = TREE / "tools/packaging/add-to-kernel"
IMAGES = {"arm": "arch/arm/boot/Image", "x86": "arch/x86/boot/bzImage"}
# KASAN's checks make the code slow to optimise. Kconfig offers only -O2 and -Os, and -O1
# compiles the same checks in about three quarters of the time.
KCFLAGS = {"debug": "-O1"}
# These apply to the kernel but not to modules, and shorten the debug kernel's build. UBSan
# can find our bugs only in our own code. KASAN can also find them in the kernel code that uses our
# memory, which includes no driver, and of the architecture's code only that for kprobes.
NO_KASAN = " ".join(f"--param=asan-{checks}=0"
                    for checks in ("instrument-reads", "instrument-writes", "stack", "globals"))
UNCHECKED_CODE = ("-fno-sanitize=undefined "
                  f"$(if $(filter-out %/kprobes,$(filter arch/% drivers/%,$(obj))),{NO_KASAN})")


def source() -> Path:
    def fetch(folder: Path) -> None:
        archive = Path(f"usr/src/{SOURCE_PACKAGE}.tar.xz")
        installed = ("/" / archive).exists()
        if not installed:
            host_archive().unpack([SOURCE_PACKAGE], folder)
        call(*NICE, "tar", "-xf", Path("/" if installed else folder, archive), cwd=folder)

    return cached(f"kernels/{SOURCE_PACKAGE}", fetch) / SOURCE_PACKAGE


def wanted_options(kernel: Kernel) -> list[str]:
    text = "".join((CONFIGS / f"{name}.config").read_text() for name in ("common", kernel.flavour))
    return [line for line in text.splitlines() if line.startswith("CONFIG_")]


def tree(kernel: Kernel) -> Path:
    """Return the built kernel tree, which all checkouts share. New options cause a rebuild."""
    folder = CACHE / "kernels" / f"{kernel.name}-tree"
    if not stamp(kernel, folder).exists():
        with locked(folder):
            if not stamp(kernel, folder).exists():
                say(f"building the kernel '{kernel.flavour}'; the first time takes some minutes")
                build(kernel, folder)
    return folder


def stamp(kernel: Kernel, folder: Path) -> Path:
    return folder / f"built-{digest(wanted_options(kernel))}"


def build(kernel: Kernel, folder: Path) -> None:
    """Compile what has changed. The caller must hold the lock on the tree."""
    def make(*goals: str) -> None:
        call(*NICE, "make", "-s", JOBS, f"ARCH={kernel.arch.kbuild}",
             f"CROSS_COMPILE={kernel.arch.cross_compile}",
             f"KCFLAGS={KCFLAGS.get(kernel.flavour, '')}",
             *[f"CFLAGS_KERNEL={UNCHECKED_CODE}"] * (kernel.flavour == "debug"), *goals, cwd=folder)

    install(CONFIGS / "packages", *kernel.arch.compiler_packages)
    if not folder.exists():
        # Hard links are safe here: a build adds files to the tree, and changes no source file.
        partial = empty_folder(Path(f"{folder}.partial"))
        call("cp", "-al", f"{source()}/.", partial)
        partial.rename(folder)
    for old in folder.glob("built-*"):
        old.unlink()
    if kernel.has_module_built_in:
        call(ADD_TO_KERNEL, folder)
    options = wanted_options(kernel)
    (folder / "wanted.config").write_text("\n".join(options) + "\n")
    make("KCONFIG_ALLCONFIG=wanted.config", "allnoconfig")
    check_options(options, folder / ".config")
    make(Path(IMAGES[kernel.arch.kbuild]).name, "modules")
    stamp(kernel, folder).touch()


def check_options(options: list[str], config: Path) -> None:
    """Check that every option took effect: Kconfig silently drops one with unmet dependencies."""
    chosen = config.read_text().splitlines()
    missed = [option for option in options
              if (option[:-1] + "y" in chosen if option.endswith("=n") else option not in chosen)]
    if missed:
        raise HarnessError(f"{config} does not have {', '.join(missed)}")
