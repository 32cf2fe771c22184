# SPDX-License-Identifier: GPL-2.0
"""Defines each guest: its architecture, kernel, board and PMU."""

from dataclasses import dataclass, replace
from enum import Enum, auto

MIB = 1 << 20
LINK_WINDOW = 16 * MIB  # the RAM that is set aside for the link to the host


@dataclass(frozen=True)
class Architecture:
    debian: str
    kbuild: str
    triplet: str
    compiler_packages: tuple[str, ...]

    @property
    def cross_compile(self) -> str:
        return f"{self.triplet}-"

    @property
    def cc(self) -> str:
        return f"{self.triplet}-gcc"


@dataclass(frozen=True)
class Compiler:
    """A gcc from a newer Debian suite, for kernels that Debian 12's cannot build modules for."""

    suite: str
    gcc: str


@dataclass(frozen=True)
class Kernel:
    """The package linux-image-FLAVOUR of a suite, or a build with kernels/FLAVOUR.config."""

    arch: Architecture
    flavour: str
    suite: str = "bookworm"
    compiler: Compiler | None = None
    is_custom: bool = False
    has_module_built_in: bool = False

    @property
    def name(self) -> str:
        return f"{self.suite}-{self.flavour}"


@dataclass(frozen=True)
class Board:
    system: str  # as in qemu-system-SYSTEM
    machine: str
    ram_base: int
    ram_size: int
    # The offset in RAM of the link's window. kernel_args must keep the kernel from using it.
    window_offset: int
    kernel_args: tuple[str, ...]
    max_cpus: int
    memory_limits: tuple[int, int]  # the least and the most MiB that --memory may give
    qemu_args: tuple[str, ...] = ()
    dtb: str | None = None  # a device tree from the kernel's package, if QEMU generates none

    def with_memory(self, mebibytes: int) -> "Board":
        """Return this board with less RAM for the kernel. The link's window comes on top."""
        size = mebibytes * MIB
        others = tuple(word for word in self.kernel_args if not word.startswith("mem="))
        if self.system == "x86_64":
            # On x86, mem= is the highest address, and the window may lie below it.
            end = size + (LINK_WINDOW if size > self.window_offset else 0)
            return replace(self, kernel_args=(*others, f"mem={end // MIB}M"))
        # Debian's ARM kernels would reserve 16 MiB or more for DMA, which no guest uses.
        board = replace(self, kernel_args=(*others, f"mem={mebibytes}M@{self.ram_base:#x}",
                                           "cma=0"))
        if self.dtb:
            return board  # a model of a real board, whose RAM has a fixed size
        # QEMU loads the initramfs 128 MiB into the RAM, or halfway if the RAM is smaller.
        # Shrink the RAM itself, so that the initramfs lies in the kernel's part.
        return replace(board, ram_size=size + LINK_WINDOW, window_offset=size)


class PmuInterrupt(Enum):
    """What the device tree says about the PMU's interrupt."""

    PPI = auto()
    SPI_PER_CPU = auto()
    SHARED_SPI = auto()
    WRONG = auto()
    BCM2835 = auto()


@dataclass(frozen=True)
class Target:
    kernel: Kernel
    board: Board
    cpu: str
    backend: str  # what "auto" should choose
    kernel_args: tuple[str, ...] = ()  # these keep the kernel's own drivers off the PMU
    pmu_interrupt: PmuInterrupt | None = None
    deep_idle: bool = False
    patched_qemu: bool = False

    @property
    def arch(self) -> Architecture:
        return self.kernel.arch


ARMHF = Architecture("armhf", "arm", "arm-linux-gnueabihf",
                     ("gcc-arm-linux-gnueabihf", "libc6-dev-armhf-cross"))
AMD64 = Architecture("amd64", "x86", "x86_64-linux-gnu", ("gcc", "libc6-dev"))
ARM64 = Architecture("arm64", "arm64", "aarch64-linux-gnu",
                     ("gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross"))
ARMEL = Architecture("armel", "arm", "arm-linux-gnueabi",
                     ("gcc-arm-linux-gnueabi", "libc6-dev-armel-cross"))
I386 = Architecture("i386", "x86", "i686-linux-gnu", ("gcc-i686-linux-gnu", "libc6-dev-i386-cross"))

NEWEST_SUITE = "trixie-backports"
NEWEST_COMPILER = Compiler("trixie", "gcc-14")
OLDEST_SUITE = "bullseye"

VIRT = Board(
    system="aarch64", machine="virt,highmem=off", max_cpus=8, memory_limits=(64, 1008),
    ram_base=1024 * MIB, ram_size=1024 * MIB, window_offset=1008 * MIB,
    kernel_args=("console=ttyAMA0", "mem=1008M@1024M"))
# QEMU's own device tree describes this board's PMU.
VIRT64 = replace(VIRT, memory_limits=(160, 1008))
RASPI0 = Board(
    system="aarch64", machine="raspi0", max_cpus=1, memory_limits=(160, 432),
    dtb="bcm2835-rpi-zero.dtb",
    ram_base=0, ram_size=512 * MIB, window_offset=432 * MIB,  # the top 64 MiB are the GPU's
    # QEMU does not model the power controller, so its driver is kept off.
    kernel_args=("console=ttyAMA0", "mem=432M@0", "initcall_blacklist=bcm2835_power_driver_init"))
PC = Board(
    system="x86_64", machine="pc", max_cpus=8, memory_limits=(256, 1008),
    ram_base=0, ram_size=1024 * MIB, window_offset=512 * MIB,
    kernel_args=("console=ttyS0", "memmap=16M$512M", "no_timer_check"),
    # The second serial port is the UART at 0x2f8.
    qemu_args=("-serial", "null", "-L", "/usr/share/seabios", "-L", "/usr/share/qemu"))

ARMV7 = Target(Kernel(ARMHF, "armmp"), VIRT, "cortex-a15", "native",
               kernel_args=("initcall_blacklist=armv7_pmu_driver_init",),
               pmu_interrupt=PmuInterrupt.PPI)
ARMV7_SPI = replace(ARMV7, pmu_interrupt=PmuInterrupt.SPI_PER_CPU, patched_qemu=True)
ARMV8 = Target(Kernel(ARM64, "arm64"), VIRT64, "cortex-a53", "native",
               kernel_args=("initcall_blacklist=armv8_pmu_driver_init",))
ARMV6_NOIRQ = Target(Kernel(ARMEL, "rpi"), RASPI0, "arm1176", "poll", patched_qemu=True)


def pc_with_pmu(kernel: Kernel, cpu: str) -> Target:
    # Without check=off, QEMU warns about each feature of the CPU that it cannot emulate.
    return Target(kernel, PC, f"{cpu},pmu=on,check=off", "native", ("nmi_watchdog=0",),
                  patched_qemu=True)


TARGETS = {
    "armv7": ARMV7,
    "armv7-perf": replace(ARMV7, backend="perf", kernel_args=()),
    "armv7-silent": replace(ARMV7, backend="poll", pmu_interrupt=PmuInterrupt.WRONG),
    "armv7-nonode": replace(ARMV7, backend="poll", pmu_interrupt=None),
    "armv7-spi": ARMV7_SPI,
    "armv7-shared": replace(ARMV7, pmu_interrupt=PmuInterrupt.SHARED_SPI, patched_qemu=True),
    "armv7-mixed": replace(ARMV7_SPI,
                           board=replace(VIRT, machine=f"{VIRT.machine},odd-cpu=cortex-a7")),
    "armv7-latest": replace(ARMV7, kernel=Kernel(ARMHF, "armmp", NEWEST_SUITE, NEWEST_COMPILER)),
    "armv7-rt": replace(ARMV7, kernel=Kernel(ARMHF, "rt-armmp")),
    "armv7-minimal": replace(ARMV7, kernel=Kernel(ARMHF, "minimal", is_custom=True),
                             kernel_args=(), deep_idle=True),
    "armv7-noprobes": replace(ARMV7, kernel=Kernel(ARMHF, "noprobes", is_custom=True)),
    "armv7-5.10": replace(ARMV7, kernel=Kernel(ARMHF, "armmp", OLDEST_SUITE)),
    "arm64": ARMV8,
    "arm64-perf": replace(ARMV8, backend="perf", kernel_args=()),
    "arm64-silent": replace(ARMV8, backend="poll", pmu_interrupt=PmuInterrupt.WRONG),
    "arm64-mixed": replace(
        ARMV8, deep_idle=True, patched_qemu=True,
        board=replace(VIRT64, machine=f"{VIRT.machine},odd-cpu=cortex-a72")),
    # With virtualization, the kernel runs at EL2. QEMU's own cipher for pointer authentication
    # is much quicker than the architecture's, and SVE and SME would only slow the guest down.
    "arm64-latest": replace(
        ARMV8, kernel=Kernel(ARM64, "arm64", NEWEST_SUITE, NEWEST_COMPILER),
        cpu="max,pauth-impdef=on,sve=off,sme=off",
        board=replace(VIRT64, machine=f"{VIRT.machine},virtualization=on")),
    "armv6": replace(ARMV6_NOIRQ, backend="native", pmu_interrupt=PmuInterrupt.BCM2835,
                     kernel_args=("initcall_blacklist=armv6_pmu_driver_init",)),
    "armv6-noirq": ARMV6_NOIRQ,
    "x86_64": Target(Kernel(AMD64, "amd64"), PC, "Nehalem", "timer"),
    "x86_64-intel": pc_with_pmu(Kernel(AMD64, "amd64"), "Nehalem"),
    "x86_64-amd": pc_with_pmu(Kernel(AMD64, "amd64"), "EPYC-Rome"),
    "x86_64-6.12": pc_with_pmu(Kernel(AMD64, "6.12-amd64"), "Opteron_G3"),
    "x86_64-latest": pc_with_pmu(Kernel(AMD64, "amd64", NEWEST_SUITE, NEWEST_COMPILER),
                                 "EPYC-Milan,model=17,pmu-version=2"),
    "x86_64-rt": pc_with_pmu(Kernel(AMD64, "rt-amd64"), "Nehalem"),
    "x86_64-builtin": Target(Kernel(AMD64, "builtin", is_custom=True, has_module_built_in=True),
                             PC, "Nehalem", "timer"),
    # This kernel has no ACPI, and the MP table lists one core a socket: give each CPU a socket.
    "x86_64-debug": replace(pc_with_pmu(Kernel(AMD64, "debug", is_custom=True), "Nehalem"),
                            board=replace(PC, qemu_args=(*PC.qemu_args, "-smp", "cores=1"))),
    "i386": pc_with_pmu(Kernel(I386, "686-pae"),
                        "coreduo,pmu-version=1,pmu-counters=2,pmu-width=40"),
}
