# SPDX-License-Identifier: GPL-2.0
"""make demo: profiles bzip2 on the counters of an ARMv7 guest, under Debian's own QEMU."""

import subprocess
import sys
import tempfile
from pathlib import Path

from . import guest_run, rootfs
from .debian import host_archive
from .host import JOBS, TREE, HarnessError, cached, call, empty_folder, install, put, say
from .machine import Machine
from .targets import TARGETS

TARGET = TARGETS["armv7"]
FOLDER = TREE / "build/demo"
PICTURE = TREE / "Documentation/flame-graph.png"
# The emulated CPU is slow for its clock, so stack copies need a larger ring while rules are learnt.
RECORD = "operf -g -z --cpu-buffer-size=131072 ./bzip2 --keep input"
# The recording with all that lies beside it must stay this small, to fit on a board's flash.
MOST_BYTES = 1_000_000


def build_bzip2(folder: Path) -> None:
    """Build bzip2 from Debian's source package, since the binary package is stripped."""
    host_archive().unpack_source("bzip2", folder)
    call("make", JOBS, "bzip2", f"CC={TARGET.arch.cc}", f"AR={TARGET.arch.cross_compile}ar",
         f"RANLIB={TARGET.arch.cross_compile}ranlib", "CFLAGS=-O2 -g", cwd=folder / "source")


def bzip2_source() -> Path:
    install(*TARGET.arch.compiler_packages)
    return cached(f"demo/bzip2-{TARGET.arch.debian}", build_bzip2) / "source"


def record() -> int:
    source = bzip2_source()
    empty_folder(FOLDER)
    for program in [source / "bzip2", *source.glob("libbz2.so.1.0")]:
        put(program.resolve(), FOLDER / program.name)
    libraries = sorted(rootfs.root(TARGET.kernel).glob("lib/*/*.so.*"))
    (FOLDER / "input").write_bytes(b"".join(path.read_bytes() for path in libraries) * 2)
    say(f"booting a Cortex-A15 guest to run: {RECORD}")
    return guest_run.run(Machine(TARGET), ["env", "LD_LIBRARY_PATH=/mnt/host", *RECORD.split()],
                         FOLDER)


def check_size() -> int:
    size = sum(path.stat().st_size for path in FOLDER.glob("oprofile_data/samples/current/*"))
    if size > MOST_BYTES:
        raise HarnessError(f"the recording takes {size} bytes, and the bound is {MOST_BYTES}")
    return 0


def report(*options: str) -> int:
    command = ["build/host/bin/opreport", *options,
               f"--session-dir={FOLDER.relative_to(TREE)}/oprofile_data",
               f"--root={rootfs.root(TARGET.kernel).relative_to(TREE)}",
               f"--image-path={FOLDER.relative_to(TREE)}"]
    print(f"\n$ {' '.join(command)}", flush=True)
    return subprocess.run(command, cwd=TREE).returncode


def show() -> int:
    flame_graph = FOLDER.relative_to(TREE) / "flame.html"
    status = (report("-l", "--threshold=0.5") or report("--callgraph", "--threshold=10")
              or report("--format=html", f"--output-file={flame_graph}"))
    if not status:
        print(f"\nThe flame graph is in {flame_graph}.")
    return status


def take_picture() -> int:
    """Save a screenshot of the demo's flame graph, for the README and the manual."""
    install("chromium")
    with tempfile.TemporaryDirectory() as settings:
        # Chromium's sandbox does not start as root, and the page is our own.
        call("chromium", "--headless", "--no-sandbox", "--hide-scrollbars",
             "--window-size=1200,1188", f"--user-data-dir={settings}", f"--screenshot={PICTURE}",
             (FOLDER / "flame.html").as_uri())
    print(f"The picture is in {PICTURE.relative_to(TREE)}.")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(take_picture() if sys.argv[1:] == ["--picture"]
                 else record() or check_size() or show())
    except HarnessError as error:
        sys.exit(f"demo: {error}")
