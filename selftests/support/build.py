# SPDX-License-Identifier: GPL-2.0
"""Builds the tests' C: kselftest folders, with the kernel's lib.mk, and clients of the library."""
import functools
from pathlib import Path

from selftests.support.paths import BUILD, COMPAT_DIR, HOST_BUILD, ROOT, SANITIZED, SELFTESTS
from selftests.support.targets import Target
from selftests.vm import host
from selftests.vm.host import call
from selftests.vm.targets import TARGETS

# The tests' inputs are small, so optimising would take longer than it saves.
SANITIZER_FLAGS = "-O0 -g -fsanitize=address,undefined -fno-sanitize-recover=all"
LIBRARIES = "-ldw -lelf -liberty -lzstd -lz -lipt -ljson-c -lcapstone"


@functools.cache
def kselftest_dir() -> Path:
    scripts = call(SELFTESTS / "kernel-scripts").splitlines()[-1]
    return Path(scripts) / "tools/testing/selftests"


def install(source: Path, target: Target | None, destination: Path) -> list[str]:
    """Build a kselftest folder for a target, or for the host. Return its test programs' names."""
    isa = target.isa if target else ""
    if target:
        packages = TARGETS[target.name].arch.compiler_packages
        # Install g++ too, for Android's opcontrol.
        host.install(*packages, packages[0].replace("gcc", "g++"))
    output = (BUILD / "selftests/objects" / (isa or "host")
              / source.relative_to(SELFTESTS))
    output.mkdir(parents=True, exist_ok=True)
    make = ["make", "-s", "--no-print-directory", "-C", str(source),
            f"OUTPUT={output}", f"KSELFTEST={kselftest_dir()}",
            f"COMPAT_DIR={COMPAT_DIR}", f"ISA={isa}", f"TARGET={target.name if target else ''}",
            f"CROSS_COMPILE={target.cross_compile if target else ''}"]
    with host.locked(output):
        call(*make, "install", f"INSTALL_PATH={destination}")
    listed = call(*make, "emit_tests", "COLLECTION=")
    return [line.removeprefix(":") for line in listed.split()]


def library_client(name: str) -> Path:
    """Build selftests/host/NAME.c with the analysis library that is under test."""
    folder = HOST_BUILD / "clients" / name
    sources = [SELFTESTS / f"host/{name}.c", HOST_BUILD / "obj/libopanalysis.a"]
    compiler = ["clang", *SANITIZER_FLAGS.split()] if HOST_BUILD == SANITIZED else ["cc"]

    def build() -> None:
        call(*compiler, "-D_GNU_SOURCE", f"-I{ROOT}", "-o", folder / name, *sources,
             *LIBRARIES.split())

    return host.refreshed(folder, sources, build) / name
