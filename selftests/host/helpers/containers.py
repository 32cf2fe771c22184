# SPDX-License-Identifier: GPL-2.0
"""Writes recordings in the file formats and sample layouts of perf and simpleperf."""
import struct

from selftests.host.helpers.synthetic import FLAT, Recording

HOSTNAME, ARCH, DIR_FORMAT = 3, 6, 24


def records(order="<", samples=3):
    recording = Recording(order=order)
    start = len(recording.data)
    recording.mmap(5, 0x1000, 0x1000, "/no/app")
    for _ in range(samples):
        recording.sample(5, 0x1800)
    return recording.data[start:]


def file_mode(body, order="<", magic=None, long_bits=64, features=None, fields=FLAT):
    def pack(layout, *values):
        return struct.pack(order + layout, *values)

    if features is None:
        features = dict.fromkeys([HOSTNAME, ARCH], pack("I8s", 8, b"mips"))
    sample_id_all = 1 << (18 if order == "<" else 63 - 18)
    attr = pack("IIQQQQQ32x", 0, 64, 0, 1000, fields, 0, sample_id_all)
    bits = sum(1 << feature for feature in features)
    header = (magic or pack("Q", 0x32454c4946524550)) + pack(
        "8Q", 104, 80, 104, 80, 184, len(body), 0, 0)
    for first in range(0, 256, long_bits):
        header += pack("Q" if long_bits == 64 else "I", bits >> first & 2**long_bits - 1)
    table, sections = b"", b""
    for _, data in sorted(features.items()):
        table += pack("QQ", 184 + len(body) + 16 * len(features) + len(sections), len(data))
        sections += data
    return header + attr + body + table + sections


def stored_as_zstd(data):
    """Wrap data in a Zstandard frame of raw blocks, which needs no compressor."""
    blocks = [data[start:start + 1000] for start in range(0, len(data), 1000)]
    return bytes.fromhex("28b52ffd0058") + b"".join(
        (len(block) << 3).to_bytes(3, "little") + block for block in blocks)


def words(*values):
    return struct.pack(f"<{len(values)}Q", *values)


def random_layout(chance):
    """Make a random attr and a sample of weight 7, laid out as <linux/perf_event.h> says."""
    read_format = chance.choice([0, 1 | 4, 2 | 16, 8, 8 | 1 | 2 | 16])
    times, each = bin(read_format & 3).count("1"), 1 + bin(read_format & 20).count("1")
    branch_type = chance.choice([0, 1 << 17, 1 << 19, 1 << 17 | 1 << 19])
    branch_words = 2 * (4 if branch_type >> 19 else 3) + (branch_type >> 17 & 1)
    fields = [
        (16, words(1)), (0, words(0x1800)), (1, struct.pack("<II", 5, 5)), (2, words(50)),
        (3, words(9)), (6, words(1)), (9, words(1)), (7, words(3)), (8, words(1000)),
        (4, words(2, *[9] * (times + (2 * each if read_format & 8 else each - 1)))),
        (5, words(2, 9, 9)), (10, struct.pack("<I12x", 12)), (11, words(2, *[9] * branch_words)),
        (12, chance.choice([words(0), words(2, 9, 9, 9)])),
        (13, chance.choice([words(0), words(16, 9, 9, 8)])), (14, words(7)),
        (15, words(9)), (17, words(9)), (18, words(0)), (19, words(9)), (21, words(9)),
        (22, words(9)), (23, words(9)), (20, words(8, 9))]
    chosen = [(bit, data) for bit, data in fields if bit in (0, 1, 14) or chance.random() < 0.6]
    attr = struct.pack("<IIQQQQQ24xQQ8x", 0, 96, 0, 1000, sum(1 << bit for bit, _ in chosen),
                       read_format, 0, branch_type, 0b10101)
    return attr, b"".join(data for _, data in chosen)
