# SPDX-License-Identifier: GPL-2.0
"""Any ELF file as binutils sees it, and recordings with a sample at each of some addresses."""
import re
import shutil
import subprocess

from selftests.host.helpers.annotating import margins, run_tool
from selftests.host.helpers.programs import BIAS
from selftests.host.helpers.synthetic import Recording
from selftests.support.build import library_client
from selftests.support.paths import HOST_BIN
from selftests.vm.host import call

PID = 5
ELFCLASS64 = 2


class Binary:
    """It reads all it needs at once, so the file may then be stripped, moved or deleted."""

    def __init__(self, path):
        self.path = path
        facts = call("readelf", "-lnsSW", path)
        load = re.search(r"LOAD +(\w+) (\w+) \w+ (\w+) \w+ R E", facts)
        offset, start, size = (int(number, 16) for number in load.groups())
        self.offset, self.start = offset & ~0xfff, start & ~0xfff
        self.size = (start % 0x1000 + size + 0xfff) & ~0xfff
        build_id = re.search(r"(?<!Go )Build ID: (\w+)", facts)
        self.build_id = bytes.fromhex(build_id[1]) if build_id else b""
        start, size = re.search(r" \.text +\w+ +(\w+) \w+ (\w+)", facts).groups()
        self.text = range(int(start, 16), int(start, 16) + int(size, 16))
        thumb_bit = int("EXIDX" in facts)
        self.symbols = [
            (name, range(int(value, 16) & ~thumb_bit, (int(value, 16) & ~thumb_bit) + int(size, 0)))
            for value, size, name in re.findall(
                r"^ *\d+: (\w+) +(\w+) (?:I?FUNC|NOTYPE) +\w+ +\w+ +\d+ ([^$\n].*)", facts, re.M)]
        self.functions = dict(self.symbols)

    def recording(self, addresses=(), path=None, build_id=True):
        result = Recording()
        result.mmap(PID, BIAS + self.start, self.size, str(path or self.path), self.offset,
                    self.build_id if build_id else b"")
        # Appending each sample to the whole would take quadratic time.
        parts = [result.data]
        for address in addresses:
            result.data = b""
            result.sample(PID, BIAS + address)
            parts.append(result.data)
        result.data = b"".join(parts)
        return result

    def samples_in(self, *names, **options):
        """The data of a recording with a sample at the start of each function."""
        return self.recording([self.functions[name].start for name in names], **options).data


def frames(recording, *root):
    """For each sample: its symbol, and a list of (function, file, line, column), the leaf first."""
    printed = subprocess.check_output([library_client("print_frames"), *root], input=recording.data)
    return [(symbol, [(rest[i], rest[i + 1], int(rest[i + 2]), int(rest[i + 3]))
                      for i in range(0, len(rest), 4)])
            for symbol, *rest in (line.split("\t") for line in printed.decode().splitlines())]


def strip_section_headers(path):
    """As sstrip does: keeps only the segments."""
    data = bytearray(path.read_bytes())
    end = max(int(offset, 16) + int(size, 16) for offset, size in
              re.findall(r"LOAD +(\w+) \w+ \w+ (\w+)", call("readelf", "-lW", path)))
    # Clear e_shoff, then e_shentsize, e_shnum and e_shstrndx.
    for start, size in [(40, 8), (58, 6)] if data[4] == ELFCLASS64 else [(32, 4), (46, 6)]:
        data[start:start + size] = bytes(size)
    path.write_bytes(data[:end])


def assert_archive_agrees(data, files, *options):
    """Archives a recording, and deletes the directory of its files. No report may change."""
    recording, bundle = files.with_name("perf.data"), files.with_name("bundle")
    recording.write_bytes(data)

    def reports(*where):
        listing = subprocess.run([HOST_BIN / "opannotate", "-as", *where], capture_output=True,
                                 text=True).stdout
        return [run_tool("opreport", "--no-header", detail, *where).stdout
                for detail in ("-lg", "-dg")] + margins(listing)

    before = reports(f"--input={recording}", *options)
    run_tool("oparchive", f"--input={recording}", *options, "-o", bundle)
    shutil.rmtree(files)
    assert reports(f"archive:{bundle}") == before
    shutil.rmtree(bundle)
