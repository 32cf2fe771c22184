# SPDX-License-Identifier: GPL-2.0
"""Checks the port accesses that a kernel with the driver built in traced while it booted."""
from selftests.support import portio

CPU_HOTPLUG_PORT = 0xaf00
MODEM_CONTROL, OUT2 = 0x2fc, 0x08


def comparable(accesses):
    """Split accesses to the CPU hotplug port into single bytes.

    QEMU's device starts out taking only bytes, and logs a wider access as several.
    """
    parts = []
    for access in accesses:
        if access.port == CPU_HOTPLUG_PORT:
            parts += [portio.Access(access.direction, access.port + at, byte, 1)
                      for at, byte in enumerate(access.value.to_bytes(access.width, "little"))]
        else:
            parts.append(access)
    return parts


def test_trace_is_an_unbroken_part_of_the_emulators_log(guest):
    traced = comparable(portio.traced(guest.results / "boot.trace"))
    logged = comparable(portio.logged_by_qemu(guest))
    assert len(traced) > 500
    assert any(logged[start:start + len(traced)] == traced
               for start, access in enumerate(logged) if access == traced[0])


def test_the_uart_probe_is_the_reference(guest):
    """Ignore OUT2: QEMU's UART has it set after reset, and the probe reads and restores it."""
    probe = [access._replace(value=access.value & ~OUT2) if access.port == MODEM_CONTROL
             else access for access in portio.on_second_uart(guest.results / "boot.trace")]
    assert probe == portio.reference()
