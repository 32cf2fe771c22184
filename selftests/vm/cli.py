# SPDX-License-Identifier: GPL-2.0
"""The command line of selftests/vm/run."""

import argparse
import shlex
import signal
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from . import emulator, guest_run, kernel, musl, product, rootfs
from .host import HERE, HarnessError, install, say
from .machine import Machine
from .targets import TARGETS, Target

HARNESS_FAILED = 125

FACTS: dict[str, Callable[[Target], object]] = {
    "arch": lambda target: target.arch.kbuild,
    "backend": lambda target: target.backend,
    "cc": lambda target: target.arch.cc,
    "cross-compile": lambda target: target.arch.cross_compile,
    "debian-arch": lambda target: target.arch.debian,
    "image": lambda target: kernel.image(target.kernel),
    "kdir": lambda target: kernel.build_dir(target.kernel),
    "module": lambda target: product.module(target.kernel),
    "modules": lambda target: kernel.modules_dir(target.kernel),
    "musl-cc": lambda target: musl.compiler(target.arch),
    "qemu": lambda target: emulator.program(target, icount=True),
    "release": lambda target: kernel.release(target.kernel),
    "root": lambda target: rootfs.root(target.kernel),
}


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="selftests/vm/run", allow_abbrev=False,
        usage="%(prog)s --target NAME [OPTION...] -- COMMAND [ARG...]",
        description="Run COMMAND as root in a QEMU guest that has the module loaded.",
        epilog=f"The exit status is COMMAND's, or {HARNESS_FAILED} after a kernel warning, a crash,"
               " a time-out or a failed build.")
    add = parser.add_argument
    add("--target", choices=TARGETS, metavar="NAME", help=", ".join(TARGETS))
    add("--cpus", type=int, default=1, metavar="N", help="default: 1")
    add("--memory", type=int, metavar="MIB",
        help="RAM for the guest's kernel (default: the most that the board takes)")
    add("--icount", type=int, nargs="?", const=0, choices=range(11), metavar="SHIFT",
        help="give each instruction 2^SHIFT nanoseconds and cycles (default: 0)")
    add("--append", action="append", default=[], metavar="ARGS", help="more kernel arguments")
    add("--dir", type=Path, help="copy DIR to /mnt/host, and back at the end")
    add("--with-perf", action="store_true", help="put perf in the guest")
    add("--kernel-pmu", action="store_true",
        help="leave the PMU to the kernel's own driver and watchdog")
    add("--qemu", action="append", default=[], type=shlex.split, metavar="ARGS",
        help="more QEMU arguments")
    add("--dts", type=Path, metavar="FILE",
        help="ARM: device tree source to add to the board's, which can change its PMU node")
    add("--timeout", type=float, default=600, metavar="SECONDS",
        help="from boot to the end of COMMAND (default: 600)")
    add("--print", choices=FACTS, metavar="KEY", dest="fact",
        help=f"print a fact about the target, and boot nothing: {', '.join(FACTS)}")
    add("--list", action="store_true", help="print the names of the targets")
    return parser


def parse(arguments: list[str]) -> tuple[argparse.Namespace, list[str]]:
    end = arguments.index("--") if "--" in arguments else len(arguments)
    words, command = iter(arguments[:end]), arguments[end + 1:]
    parser = make_parser()
    # The value of --qemu begins with a dash. Join the two, or argparse takes it for an option.
    options = parser.parse_args(
        [f"{word}={next(words, '')}" if word == "--qemu" else word for word in words])
    if options.list:
        return options, command
    if not options.target:
        parser.error(f"choose a --target: {', '.join(TARGETS)}")
    if not command and not options.fact:
        parser.error("give a command after --")
    board = TARGETS[options.target].board
    if not 1 <= options.cpus <= board.max_cpus:
        parser.error(f"{options.target} takes from 1 to {board.max_cpus} CPUs")
    least, most = board.memory_limits
    if options.memory is not None and not least <= options.memory <= most:
        parser.error(f"{options.target} takes from {least} to {most} MiB of memory")
    if options.dir and not options.dir.is_dir():
        parser.error(f"--dir: {options.dir} is not a directory")
    target = TARGETS[options.target]
    if options.dts and not target.pmu_interrupt and target.arch.kbuild != "arm64":
        parser.error(f"--dts: {options.target} has no PMU node to change")
    return options, command


def main() -> int:
    options, command = parse(sys.argv[1:])
    if options.list:
        print("\n".join(TARGETS))
        return 0
    target = TARGETS[options.target]
    if options.kernel_pmu:
        target = replace(target, kernel_args=())
    if options.memory:
        target = replace(target, board=target.board.with_memory(options.memory))
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        install(HERE / "packages", *target.arch.compiler_packages)
        if options.fact:
            print(FACTS[options.fact](target))
            return 0
        machine = Machine(target, options.cpus, options.icount, options.append,
                          [word for words in options.qemu for word in words],
                          options.dts.read_text() if options.dts else "")
        return guest_run.run(machine, command, options.dir and options.dir.resolve(),
                             options.with_perf, options.timeout)
    except (HarnessError, OSError) as error:
        say(str(error))
        return HARNESS_FAILED
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
