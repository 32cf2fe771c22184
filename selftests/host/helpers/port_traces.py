# SPDX-License-Identifier: GPL-2.0
"""A small port I/O trace, as tracefs, trace-cmd and perf each print it."""
TRACEFS = "   my task-1       [000] d..1.     0.399132: portio_{}: {}\n"
TRACE_CMD = "   my task-1     [000]     0.399132: portio_{}:          {}\n"
PERF = "   my task     1 [000]     0.399132:  portio:portio_{}: {}\n"
ACCESSES = [
    ("read", "port=0x02f9 value=0x00 io_serial_in+0x16/0x20"),
    ("read", "port=0x02f9 value=0x0f io_serial_in+0x18/0x20"),
    ("write", "port=0x02f9 value=0x0f0f poke+0x4/0x10 [demo]"),
    ("write", "port=0x0cf8 value=0x80000000 0xffffffff82a01234"),
]
IOPORTS = "0000-0cf7 : PCI Bus 0000:00\n  02f8-02ff : serial\n0d00-ffff : PCI Bus 0000:00\n"


def trace(form=TRACEFS):
    return "".join(form.format(*access) for access in ACCESSES)
