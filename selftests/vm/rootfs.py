# SPDX-License-Identifier: GPL-2.0
"""Assembles the guest's root file system, as a directory on the host and as an initramfs."""

import re
import shutil
from pathlib import Path

from . import kernel, product
from .debian import Archive
from .host import (BUILD, HERE, TREE, HarnessError, cached, call, digest, empty_folder,
                   files_under, install, put, refreshed)
from .targets import Architecture, Kernel

# BusyBox is static. The libraries are for dynamically linked workloads.
BASE_PACKAGES = ["busybox-static", "libc6", "libgcc-s1"]
BASE_FILES = ["bin/busybox", "lib/ld-linux*", "lib64/ld-linux*", "lib/*/libc.so.6",
              "lib/*/libm.so.6", "lib/*/libgcc_s.so.1"]


def debian_files(arch: Architecture, packages: list[str], patterns: list[str]) -> Path:
    """Return a tree of some files from Debian's packages, with the libraries that they need."""

    def fetch(folder: Path) -> None:
        everything = empty_folder(folder / "packages")
        Archive(arch.debian).unpack(packages, everything, with_dependencies=True)
        wanted = [path for pattern in patterns for path in everything.glob(pattern)]
        while wanted:
            path = wanted.pop()
            copy = folder / path.relative_to(everything)
            if not copy.exists():
                put(resolve_inside(everything, path), copy)
                wanted += needed_libraries(everything, copy, arch)
        shutil.rmtree(everything)

    return cached(f"files/{arch.debian}-{packages[0]}-{digest(packages + patterns)}", fetch)


def resolve_inside(root: Path, path: Path) -> Path:
    while path.is_symlink():
        link = path.readlink()
        path = root / link.relative_to("/") if link.is_absolute() else path.parent / link
    return path


def needed_libraries(root: Path, program: Path, arch: Architecture) -> list[Path]:
    libraries = []
    for name in re.findall(r"\(NEEDED\).*\[(.*)\]", call("readelf", "--dynamic", program)):
        found = [*root.glob(f"lib/*/{name}"), *root.glob(f"usr/lib/*/{name}")]
        if not found:
            raise HarnessError(f"no package for {arch.debian} gave {name} to {program.name}")
        libraries.append(found[0])
    return libraries


def perf_files(arch: Architecture) -> Path:
    return debian_files(arch, ["linux-perf"], ["usr/bin/perf"])


def init_program(arch: Architecture) -> Path:
    folder = BUILD / arch.debian / "init"
    sources = sorted((HERE / "guest").glob("*.[ch]"))

    def build() -> None:
        install(*arch.compiler_packages)
        call(arch.cc, "-static", "-O2", "-Wall", "-Wextra", "-D_GNU_SOURCE", f"-I{TREE}",
             "-o", folder / "init", *(path for path in sources if path.suffix == ".c"))

    return refreshed(folder, sources, build) / "init"


def write_module_index(module: Path) -> None:
    """Write the index files that BusyBox's modprobe reads, as depmod would."""
    folder = module.parent.parent
    if not module.exists():
        (empty_folder(folder) / "modules.dep").touch()
        (folder / "modules.builtin").write_text(f"kernel/{module.name}\n")
        return
    aliases = re.findall(r"\] +alias=(\S+)", call("readelf", "-p", ".modinfo", module))
    (folder / "modules.dep").write_text(f"{module.relative_to(folder)}:\n")
    (folder / "modules.alias").write_text(
        "".join(f"alias {alias} {module.stem}\n" for alias in aliases))


def assemble(guest_kernel: Kernel) -> Path:
    arch = guest_kernel.arch
    folder = BUILD / guest_kernel.name / "guest"
    base = debian_files(arch, BASE_PACKAGES, BASE_FILES)
    module = f"lib/modules/{kernel.release(guest_kernel)}/extra/oprofile.ko"
    contents = {str(path.relative_to(base)): path for path in files_under(base)}
    contents |= {"init": init_program(arch), "etc/stages": HERE / "guest/stages",
                 "usr/bin/pmu-fault": HERE / "guest/pmu-fault"}
    if not guest_kernel.has_module_built_in:
        contents[module] = product.module(guest_kernel)
    contents |= {f"usr/bin/{path.name}": path for path in product.device_tools(arch).iterdir()}

    def build() -> None:
        root = empty_folder(folder / "root")
        for name, source in contents.items():
            put(source, root / name)
        write_module_index(root / module)
        names = "".join(f"{path.relative_to(root)}\n" for path in sorted(root.rglob("*")))
        partial = folder / "initramfs.partial"
        call("cpio", "--create", "--format=newc", "--owner=0:0", "-O", partial,
             cwd=root, stdin=names)
        partial.replace(folder / "initramfs")

    return refreshed(folder, [*contents.values(), Path(__file__)], build)


def root(guest_kernel: Kernel) -> Path:
    """Return the guest's files on the host, as opreport --root wants them."""
    return assemble(guest_kernel) / "root"


def initramfs(guest_kernel: Kernel) -> Path:
    return assemble(guest_kernel) / "initramfs"
