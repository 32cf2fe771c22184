# SPDX-License-Identifier: GPL-2.0
"""Compares the trace with QEMU's log and the reference, and the probed sites with objdump's."""
import re
from bisect import bisect
from collections import defaultdict

import pytest

from selftests.install import pages
from selftests.support import portio
from selftests.support.paths import HOST_BIN
from selftests.vm.host import call

MARKER_PORT = 0x2e0
# objdump finds port instructions in these functions that are not there. It decodes the text "xen"
# as outsb, and loses its place after LKGS, an instruction that it does not know.
MISREAD_BY_OBJDUMP = ("xen_cpuid", "native_lkgs", "native_load_gs_index")


def between_markers(accesses):
    first, last = (accesses.index(portio.Access("write", MARKER_PORT, value, 1))
                   for value in (1, 2))
    return accesses[first:last]


def test_trace_equals_the_emulators_log(guest):
    traced = between_markers(portio.traced(guest.results / "many.trace"))
    assert traced == between_markers(portio.logged_by_qemu(guest))
    assert len(traced) > 3000
    assert {0x2f8, 0x70, 0x71, 0xcf8, 0xcfc, 0x511} <= {access.port for access in traced}
    for in_init_and_exit in (0x49, 0x45):
        assert portio.Access("write", 0x2ff, in_init_and_exit, 1) in traced


def test_binding_the_uart_gives_the_reference(guest):
    if guest.target.name not in ("x86_64", "i386"):
        pytest.skip("the reference is of the 8250 driver as it was in 6.1")
    assert portio.on_second_uart(guest.results / "uart.trace") == portio.reference()


def test_the_recipe_names_the_driver_functions(guest):
    report = call("sh", "-ec", "\n".join(pages.commands("recipe-ports-report")), cwd=guest.results,
                  PATH=f"{HOST_BIN}:/usr/bin:/bin")
    print(report)
    direct, drivers = report.split("Stacks name the driver function of ")
    assert drivers.split()[0] == direct.split()[2]
    assert "io_serial_out" in direct and "io_serial_" not in drivers
    assert re.search(r"^0x02f8 +0 +7 .* serial8250_tx_chars$", drivers, re.M)


def test_sites_are_those_that_objdump_finds(guest):
    symbols = defaultdict(list)
    for line in (guest.results / "kallsyms").read_text().splitlines():
        address, _, name = line.split()[:3]
        symbols[name].append(int(address, 16))
    (text,), (text_end,) = symbols["_stext"], symbols["_etext"]
    starts = sorted(start for each in symbols.values() for start in each)
    misread = {start for name in MISREAD_BY_OBJDUMP for start in symbols[name]}
    true = {offset: name for offset, name in portio.objdump_sites(guest.target.name).items()
            if text + offset < text_end
            and starts[bisect(starts, text + offset) - 1] not in misread}

    listed = (guest.results / "sites").read_text()
    armed = set()
    for instruction, name, offset in re.findall(r"^armed +(\w+) (\S+)\+(\w+)/\w+$", listed, re.M):
        # Several static functions may have this name, so try the address of each.
        places = {start + int(offset, 16) - text for start in symbols[name]}
        matches = {place for place in places - armed if true.get(place) == instruction}
        assert matches, f"objdump finds no {instruction} at {name}+{offset}"
        armed.add(min(matches))
    (guest.results / "coverage").write_text(f"{len(armed)} of {len(true)}\n")
    assert len(true) > 500
    assert len(armed) + listed.count("the kernel allows no kprobe here") == len(true)
    # The bound is lower on i386, where over 1% of the sites are in the NMI handler, which cannot be
    # probed.
    assert len(armed) >= (0.985 if guest.target.isa == "i386" else 0.99) * len(true)
