# SPDX-License-Identifier: GPL-2.0
"""Makes the fixtures of one format with a release's own module and tools. See README.rst."""
import argparse
import bisect
import importlib
import re
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from selftests.released.library_names import exported_functions, python_names
from selftests.vm.host import TREE, call, put

HERE = Path(__file__).resolve().parent
GUESTS = {"arm": "armv7", "x86": "x86_64"}
CFLAGS = ("-O1 -g -static -nostdlib -fno-pie -no-pie -Wl,--build-id,-z,noseparate-code "
          f"-ffile-prefix-map={HERE}=/src")
PROGRAMS = {
    "thumb": "arm-linux-gnueabihf-gcc -mthumb -funwind-tables",
    "arm-fp": "arm-linux-gnueabihf-gcc -marm -fno-omit-frame-pointer",
    "x86": "gcc -fomit-frame-pointer",
    "x86-fp": "gcc -fno-omit-frame-pointer",
}
KERNEL_LANDMARKS = {"_text", "_stext", "_etext", "schedule"}
REPORTS = [
    "opreport --no-header",
    "opreport --no-header --symbols",
    "opreport --no-header --symbols --debug-info --show-address --accumulated --threshold=2",
    "opreport --no-header --details --threshold=10",
    "opreport --no-header --callgraph --threshold=5",
    "opreport --symbols --format=csv",
    "opreport --symbols --format=json",
    "opreport --format=folded",
]
ANNOTATIONS = ["opannotate --source", "opannotate --assembly --include-symbols=leaf"]


def record(release: Path, scratch: Path) -> None:
    for script in HERE.glob("*.sh"):
        shutil.copy(script, scratch)
    for name, compiler in PROGRAMS.items():
        call(*compiler.split(), *CFLAGS.split(), "-o", scratch / name, "workload.c", cwd=HERE)
    for arch, target in GUESTS.items():
        call(release / "selftests/vm/run", f"--target={target}", "--icount=1", f"--dir={scratch}",
             "--", "sh", "record.sh", arch, cwd=release)


def trimmed_kallsyms(kallsyms: Path, samples: str) -> str:
    """Keep the symbol of each sampled address, and its two neighbours.

    The next one marks where it ends. A caller is looked up just before its return address, which
    can be in the previous one.
    """
    lines = sorted(kallsyms.read_text().splitlines(keepends=True), key=lambda line: line.split()[0])
    starts = [int(line.split()[0], 16) for line in lines]
    distinct = sorted(set(starts))
    kept = set()
    for address in re.findall(r"\b([0-9a-f]{8,16}) ", samples):
        after = bisect.bisect(distinct, int(address, 16))
        if after:
            kept.update(distinct[max(after - 2, 0):after + 1])
    return "".join(line for start, line in zip(starts, lines)
                   if start in kept or line.split()[2] in KERNEL_LANDMARKS)


def collect(tools: Path, scratch: Path, stored: Path) -> list[str]:
    """Copy the sessions, without the kernel's vdso, and add an archive. Return their names."""
    for name in PROGRAMS:
        put(scratch / name, stored / "root/mnt/host" / name)
    put(HERE / "workload.c", stored / "root/src/workload.c")
    names = []
    for data in sorted(scratch.glob("*/samples/current/perf.data")):
        copy = stored / data.relative_to(scratch)
        put(data, copy)
        samples = call(tools / "optrace", "dump", "samples", f"--input={data}")
        copy.with_name("kallsyms").write_text(trimmed_kallsyms(data.with_name("kallsyms"), samples))
        names.append(data.parents[2].name)
    call(tools / "oparchive", "--session-dir=stack-copy-arm", "--root=root", "-o", "archive",
         cwd=stored)
    return names


def report_of(tools: Path, stored: Path, command: str) -> str:
    """Leave out opannotate's header, as --no-header does for opreport: it may gain notes."""
    program, *arguments = shlex.split(command)
    report = call(tools / program, *arguments, cwd=stored)
    return report.partition(" */\n")[2] if program == "opannotate" else report


def transcript(tools: Path, stored: Path, commands: list[str], source: str) -> str:
    lines = [f"{command} {source}" for command in commands]
    return "".join(f"$ {line}\n{report_of(tools, stored, line)}" for line in lines)


def write_reports(tools: Path, stored: Path, names: list[str], folder: Path) -> None:
    folder.mkdir()
    for name in names:
        (folder / f"{name}.txt").write_text(
            transcript(tools, stored, REPORTS, f"--session-dir={name} --root=root"))
    (folder / "archive.txt").write_text(
        transcript(tools, stored, REPORTS + ANNOTATIONS, "archive:archive"))


def write_library_names(release: Path, folder: Path) -> None:
    functions = exported_functions(release / "build/host/lib/libsimpleperf_report.so")
    (folder / "functions.txt").write_text("\n".join(functions) + "\n")
    sys.path.insert(0, str(release / "tools/simpleperf"))
    names = python_names(importlib.import_module("simpleperf_report"))
    (folder / "python.txt").write_text("\n".join(names) + "\n")


def refuse_local_paths(folder: Path, *paths: Path) -> None:
    for file in folder.rglob("*"):
        if file.is_file() and any(bytes(path) in file.read_bytes() for path in paths):
            sys.exit(f"pin: {file} holds a path of this machine")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m selftests.released.pin", description=__doc__)
    parser.add_argument("release", type=Path, help="a checkout of the release, after 'make tools'")
    parser.add_argument("folder", type=Path, help="a new folder for the fixtures")
    arguments = parser.parse_args()
    release, folder = arguments.release.resolve(), arguments.folder.resolve()
    tools = release / "build/host/bin"
    folder.mkdir()
    with tempfile.TemporaryDirectory() as name:
        scratch, stored = Path(name), Path(name, "stored")
        record(release, scratch)
        write_reports(tools, stored, collect(tools, scratch, stored), folder / "reports")
        for file in [*scratch.glob("daemonrc*"), *scratch.glob("kernel-*.txt")]:
            shutil.copyfile(file, folder / file.name)
        write_library_names(release, folder)
        for each in (stored, folder):
            refuse_local_paths(each, release, TREE, scratch)
        call("tar", "--create", "--gzip", "--sort=name", "--owner=0", "--group=0", "--mtime=@0",
             "--numeric-owner", f"--file={folder}/recordings.tar.gz", ".", cwd=stored)


if __name__ == "__main__":
    main()
