# SPDX-License-Identifier: GPL-2.0
"""Describes a target's PMU in its board's device tree."""

import re
from pathlib import Path

from .host import call
from .targets import PmuInterrupt, Target

# Cells of the GIC's binding, Documentation/devicetree/bindings/interrupt-controller/arm,gic.yaml
SPI, PPI, LEVEL_HIGH = 0, 1, 4

PMU_PPI = 7
UNWIRED_PPI = 6
# These must match the patches in qemu/aarch64.
SHARED_SPI = 191
FIRST_PER_CPU_SPI = 192
BCM2835_SPARE_LINE = "1 30"

# A deep idle state. QEMU treats it as a plain WFI, but the kernel runs its cpu_pm notifiers.
IDLE_STATE = """&{/cpus} { idle-states { entry-method = "psci"; deep: deep {
    compatible = "arm,idle-state"; arm,psci-suspend-param = <1>;
    entry-latency-us = <1>; exit-latency-us = <1>; min-residency-us = <2>; }; }; };"""


def pmu_node(name: str, core: str, cells: list[int], more: str = "") -> str:
    return (f'/ {{ {name} {{ compatible = "{core}-pmu"; '
            f'interrupts = <{" ".join(map(str, cells))}>; {more} }}; }};')


def pmu_nodes(wiring: PmuInterrupt, cores: list[str]) -> list[str]:
    """Return device tree source for the PMUs. cores holds each CPU's compatible string."""
    if wiring is PmuInterrupt.BCM2835:
        return [f"&{{/arm-pmu}} {{ interrupts = <{BCM2835_SPARE_LINE}>; }};"]
    if wiring is PmuInterrupt.SHARED_SPI:
        return [pmu_node("pmu", cores[0], [SPI, SHARED_SPI, LEVEL_HIGH])]
    if wiring is PmuInterrupt.SPI_PER_CPU:
        return [pmu_of_kind(core, cores) for core in dict.fromkeys(cores)]
    line = PMU_PPI if wiring is PmuInterrupt.PPI else UNWIRED_PPI
    cpu_mask = (1 << len(cores)) - 1
    return [pmu_node("pmu", cores[0], [PPI, line, cpu_mask << 8 | LEVEL_HIGH])]


def pmu_of_kind(core: str, cores: list[str]) -> str:
    cpus = [cpu for cpu, each in enumerate(cores) if each == core]
    cells = [cell for cpu in cpus for cell in (SPI, FIRST_PER_CPU_SPI + cpu, LEVEL_HIGH)]
    affinity = " ".join(f"&{{/cpus/cpu@{cpu}}}" for cpu in cpus)
    return pmu_node(f"pmu-{cpus[0]}" if cpus[0] else "pmu", core, cells,
                    f"interrupt-affinity = <{affinity}>;")


def amend(dtb: Path, target: Target, more_source: str = "") -> None:
    source = call("dtc", "-q", "-I", "dtb", "-O", "dts", dtb)
    found = re.findall(r'cpu@(\d+) {[^}]*?compatible = "([^"]+)"', source)
    cores = [core for _, core in sorted(found)]
    additions = pmu_nodes(target.pmu_interrupt, cores) if target.pmu_interrupt else []
    if target.deep_idle:
        additions.append(IDLE_STATE)
        additions += [f'&{{/cpus/cpu@{cpu}}} {{ enable-method = "psci"; '
                      'cpu-idle-states = <&deep>; };' for cpu in range(len(cores))]
    additions.append(more_source)
    call("dtc", "-q", "-I", "dts", "-O", "dtb", "-o", dtb, stdin=source + "\n".join(additions))
