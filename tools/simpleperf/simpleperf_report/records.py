# SPDX-License-Identifier: GPL-2.0
"""The values that ReportLib returns: copies, which may be kept, compared and hashed."""
from typing import NamedTuple


class Event(NamedTuple):
    name: str


class Mapping(NamedTuple):
    start: int
    end: int
    pgoff: int


class Symbol(NamedTuple):
    dso_name: str
    vaddr_in_file: int
    symbol_name: str
    symbol_addr: int
    symbol_len: int
    mapping: Mapping


class CallChainEntry(NamedTuple):
    ip: int
    symbol: Symbol


class CallChain(NamedTuple):
    """The callers, innermost first."""
    nr: int
    entries: tuple[CallChainEntry, ...]


class Sample(NamedTuple):
    ip: int
    pid: int
    tid: int
    thread_comm: str
    time: int
    in_kernel: bool
    cpu: int
    period: int
    event: Event
    symbol: Symbol
    callchain: CallChain
