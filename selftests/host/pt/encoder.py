# SPDX-License-Identifier: GPL-2.0
"""Turns addresses into the Intel PT packets that a processor would write, with libipt's encoder."""
import ctypes
import struct

from selftests.host.pt.programs import CALL, CONDITIONAL, RETURN, SYSCALL

# enum pt_packet_type and enum pt_ip_compression, of <intel-pt.h>.
PSB, PSBEND, FUP, TIP, PGE, PGD, TNT_8, TNT_64, MODE = range(3, 12)
CBR, TSC, OVF = 14, 15, 20
SUPPRESSED, UPDATE_16, UPDATE_32, SIGN_EXTEND_48 = range(4)

RETURN_STACK_DEPTH = 64
BITS_IN_TNT_8, BITS_IN_TNT_64 = 6, 47

libipt = ctypes.CDLL("libipt.so.2")
libipt.pt_alloc_encoder.restype = ctypes.c_void_p


def encode(kind, first=0, second=0):
    """Encode one packet. first and second are the two words of struct pt_packet's payload."""
    buffer = ctypes.create_string_buffer(16)
    start = ctypes.addressof(buffer)
    encoder = ctypes.c_void_p(
        libipt.pt_alloc_encoder(struct.pack("QQQ", 24, start, start + len(buffer))))
    size = libipt.pt_enc_next(encoder, struct.pack("I4xQQ", kind, first, second))
    libipt.pt_free_encoder(encoder)
    assert size > 0, (kind, size)
    return buffer.raw[:size]


class Trace:
    """A trace of user mode, as perf records it. `expected` holds what it must decode to."""

    def __init__(self, program, padding=0, compress_returns=True, bits_in_tnt=BITS_IN_TNT_8):
        self.program, self.data = program, bytearray(padding)
        self.compress_returns, self.bits_in_tnt = compress_returns, bits_in_tnt
        self.enabled, self.last_ip, self.bits, self.returns = False, 0, [], []
        self.expected, self.compressed_returns = [], 0

    def flush(self):
        if self.bits:
            kind = TNT_8 if len(self.bits) <= BITS_IN_TNT_8 else TNT_64
            self.data += encode(kind, len(self.bits), int("".join(self.bits), 2))
            self.bits = []

    def packet(self, *fields):
        self.flush()
        self.data += encode(*fields)

    def ip_packet(self, kind, ip):
        change = ip ^ self.last_ip
        self.packet(kind, UPDATE_16 if change < 1 << 16 else
                    UPDATE_32 if change < 1 << 32 else SIGN_EXTEND_48, ip)
        self.last_ip = ip

    def bit(self, taken):
        self.bits.append(str(int(taken)))
        if len(self.bits) == self.bits_in_tnt:
            self.flush()

    def mode(self):
        self.packet(MODE, 1 << 32)  # MODE.Exec, with CS.L

    def psb(self, ip, tsc=None):
        """Write a PSB before the instruction at ip. Returns are not compressed across it."""
        self.packet(PSB)
        self.last_ip, self.returns = 0, []
        if tsc is not None:
            self.packet(TSC, tsc)
        self.packet(CBR, 20)
        self.mode()
        if self.enabled:
            self.ip_packet(FUP, ip)
        self.packet(PSBEND)

    def idle(self, tsc):
        """Write the packets that a processor writes when it wakes from idle, in the kernel."""
        self.packet(TSC, tsc)
        self.packet(CBR, tsc % 30 + 1)

    def enable(self, ip):
        if not self.enabled:
            self.mode()
            self.ip_packet(PGE, ip)
            self.enabled = True

    def disable(self, event):
        self.packet(PGD, SUPPRESSED)
        self.enabled = False
        self.expected.append(event)

    def interrupt(self, ip):
        if self.enabled:
            self.ip_packet(FUP, ip)
            self.disable("software disabled tracing")

    def overflow(self, resume_ip):
        self.packet(OVF)
        self.last_ip, self.returns = 0, []
        self.ip_packet(FUP, resume_ip)
        self.expected.append("overflow")

    def execute(self, ip, next_ip):
        instruction = self.program.instructions[ip]
        self.enable(ip)
        self.expected.append(ip)
        if instruction.kind == CALL:
            self.returns = (self.returns + [instruction.end])[-RETURN_STACK_DEPTH:]
        if instruction.kind == SYSCALL:
            self.disable("hardware disabled tracing")
        elif instruction.kind == CONDITIONAL:
            self.bit(next_ip != instruction.end)
        elif instruction.kind == RETURN and self.compress_returns and self.returns:
            assert self.returns.pop() == next_ip
            self.compressed_returns += 1
            self.bit(True)
        elif instruction.kind == RETURN or instruction.indirect:
            self.ip_packet(TIP, next_ip)

    def run(self, ips, start=0, stop=None):
        for index in range(start, len(ips) if stop is None else stop):
            self.execute(ips[index], ips[index + 1] if index + 1 < len(ips) else None)

    def finish(self) -> bytes:
        self.flush()
        return bytes(self.data)
