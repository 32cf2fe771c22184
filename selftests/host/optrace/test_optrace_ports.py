# SPDX-License-Identifier: GPL-2.0
"""Tests "optrace ports", which summarises a port I/O trace."""
import json

import pytest

from selftests.host.helpers.port_traces import ACCESSES, IOPORTS, PERF, TRACE_CMD, TRACEFS, trace
from selftests.host.helpers.tracing import optrace
from selftests.support.paths import COMPAT_DIR

REFERENCE = COMPAT_DIR / "reference" / "portio-boot-trace.txt"


def summary(data):
    return json.loads(optrace("ports", "--json", data=data).stdout)


def test_tables(tmp_path):
    (tmp_path / "ioports").write_text(IOPORTS, encoding="utf-8-sig", newline="\r\n")
    (tmp_path / "trace").write_text("# entries-in-buffer/entries-written: 4/4   #P:1\n" + trace())
    result = optrace("ports", "--ioports", tmp_path / "ioports", tmp_path / "trace")
    assert not result.stderr
    assert result.stdout == """\
Port accesses: 4 (2 reads, 2 writes)

port        reads     writes  width  device
0x02f9          2          1  bw     serial
0x0cf8          0          1  l      -

     reads     writes  width  caller
         2          0  b      io_serial_in
         0          1  l      0xffffffff82a01234
         0          1  w      poke [demo]

port        reads     writes  width  device              caller
0x02f9          2          0  b      serial              io_serial_in
0x02f9          0          1  w      serial              poke [demo]
0x0cf8          0          1  l      -                   0xffffffff82a01234
"""


@pytest.mark.parametrize("data", [
    trace(TRACE_CMD).encode(), trace(PERF).encode(),
    trace().replace("\n", "\r\n").encode("utf-8-sig"),
    trace().replace("\n", "\r\n").encode("utf-16"),
    trace().replace("my task", "portio_read:").encode(),
], ids=["trace-cmd", "perf", "crlf", "utf-16", "odd task"])
def test_every_form_reads_the_same(data):
    assert summary(data) == summary(trace().encode())


@pytest.mark.skipif(not REFERENCE.exists(), reason=f"{REFERENCE} does not exist")
def test_the_boot_trace_of_a_uart():
    found = summary(REFERENCE.read_bytes())
    assert [(row["port"], row["reads"], row["writes"]) for row in found["ports"]] == [
        ("0x02f8", 1, 0), ("0x02f9", 3, 4), ("0x02fa", 1, 5), ("0x02fb", 1, 3), ("0x02fc", 1, 2)]


@pytest.mark.parametrize("line, lost", [
    ("# entries-in-buffer/entries-written: 4/104   #P:2", 100),
    ("CPU:1 [LOST 12 EVENTS]", 12),
    ("CPU:1 [LOST EVENTS]", 0),
    ("CPU:0 [7 EVENTS DROPPED]", 7),
    ("##### CPU 1 buffer started ####", 0),
    ("  perf  9 [000]  1.000000: PERF_RECORD_LOST lost 5", 5),
    ("Processed 90 events and lost 2 chunks!", 0),
])
def test_loss_is_reported(line, lost):
    data = f"{line}\n{trace()}".encode()
    found = summary(data)
    assert (found["hasLoss"], found["lostEvents"], found["reads"]) == (True, lost, 2)
    assert "lost events" in optrace("ports", data=data).stderr


def test_bad_input(tmp_path):
    (tmp_path / "hidden").write_text("0000-0000 : serial\n")
    cut = trace().encode()[:-25]
    assert "malformed portio lines were skipped: 1" in optrace("ports", data=cut).stderr
    assert "as root" in optrace("ports", "--ioports", tmp_path / "hidden", data=cut).stderr
    assert "holds no portio_read" in optrace("ports", data=b"PERFILE2\0", status=1).stderr
    assert "Is a directory" in optrace("ports", tmp_path, status=1).stderr


TRACER = ["trace_event_raw_event_portio", "kprobe_int3_handler", "asm_exc_int3"]
STACKS = {
    "tracefs": (TRACEFS, "   my task-1       [000] d..1.     0.399133: <stack trace>\n",
                " => {}+0x17/0x20\n"),
    "trace-cmd": (TRACE_CMD, "   my task-1  [000]  0.399133: kernel_stack:   <stack trace >\n",
                  "=> {} (ffffffff81000010)\n"),
    "perf": (PERF, "", "\tffffffff81000010 {}+0x17 ([kernel.kallsyms])\n"),
}


def with_stack(form, *functions):
    event, heading, frame = STACKS[form]
    return (event.format(*ACCESSES[0]) + heading
            + "".join(map(frame.format, [*TRACER, "io_serial_in", *functions, "vfs_write"])))


def drivers(data, *options):
    found = json.loads(optrace("ports", "--json", *options, data=data.encode()).stdout)
    return {row["function"]: row["reads"] for row in found["drivers"]}


@pytest.mark.parametrize("form", STACKS)
def test_stacks_name_the_driver_function(form):
    data = (with_stack(form, "startup") + trace(STACKS[form][0])
            + with_stack(form, "default_serial_dl_read.isra.0", "my_read", "startup"))
    assert drivers(data) == {"startup": 1, "my_read": 1}
    assert drivers(data, "--accessors=other,my_*") == {"startup": 2}
    assert "driver function of 2 of the accesses" in optrace("ports", data=data.encode()).stdout


def test_a_stack_belongs_to_the_last_access_of_its_cpu():
    first, rest = with_stack("tracefs", "startup").split("\n", 1)
    other_cpu = TRACEFS.format("write", "port=0x0080 value=0x00 io_serial_in+0x1/0x20")
    assert drivers(f"{first}\n{other_cpu.replace('[000]', '[001]')}{rest}") == {"startup": 1}
