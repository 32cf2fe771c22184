# SPDX-License-Identifier: GPL-2.0
"""The structures and functions of simpleperf_report.h, declared for ctypes."""
import os
from ctypes import (CDLL, POINTER, Structure, c_bool, c_char_p, c_int, c_uint32, c_uint64,
                    c_void_p)
from pathlib import Path
from typing import Any

LIBRARY = "libsimpleperf_report.so"


class Sample(Structure):
    _fields_ = [("ip", c_uint64), ("pid", c_uint32), ("tid", c_uint32),
                ("thread_comm", c_char_p), ("time", c_uint64), ("in_kernel", c_uint32),
                ("cpu", c_uint32), ("period", c_uint64)]


class Event(Structure):
    _fields_ = [("name", c_char_p)]


class Mapping(Structure):
    _fields_ = [("start", c_uint64), ("end", c_uint64), ("pgoff", c_uint64)]


class SymbolEntry(Structure):
    _fields_ = [("dso_name", c_char_p), ("vaddr_in_file", c_uint64), ("symbol_name", c_char_p),
                ("symbol_addr", c_uint64), ("symbol_len", c_uint64),
                ("mapping", POINTER(Mapping))]


class CallChainEntry(Structure):
    _fields_ = [("ip", c_uint64), ("symbol", SymbolEntry)]


class CallChain(Structure):
    _fields_ = [("nr", c_uint32), ("entries", POINTER(CallChainEntry))]


class FeatureSection(Structure):
    _fields_ = [("data", c_void_p), ("data_size", c_uint32)]


# Each function's result type, followed by its argument types.
PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "CreateReportLib": (c_void_p,),
    "DestroyReportLib": (None, c_void_p),
    "SetLogSeverity": (c_int, c_void_p, c_char_p),
    "SetSymfs": (c_int, c_void_p, c_char_p),
    "SetRecordFile": (c_int, c_void_p, c_char_p),
    "SetKallsymsFile": (c_int, c_void_p, c_char_p),
    "ShowIpForUnknownSymbol": (None, c_void_p),
    "ShowArtFrames": (None, c_void_p, c_bool),
    "GetNextSample": (POINTER(Sample), c_void_p),
    "GetEventOfCurrentSample": (POINTER(Event), c_void_p),
    "GetSymbolOfCurrentSample": (POINTER(SymbolEntry), c_void_p),
    "GetCallChainOfCurrentSample": (POINTER(CallChain), c_void_p),
    "GetBuildIdForPath": (c_char_p, c_void_p, c_char_p),
    "GetFeatureSection": (POINTER(FeatureSection), c_void_p, c_char_p),
}


def find_library() -> str:
    """The path of the library that was built or installed with this module.

    If there is none, returns the bare name, for the dynamic loader to search for.
    """
    above = Path(__file__).resolve().parents
    in_tree = [root / "build/host/lib" for root in above[3:4] if above[1].name == "simpleperf"]
    installed = [folder for folder in above[3:4] if folder.name.startswith("lib")]
    for folder in in_tree + installed:
        if (folder / LIBRARY).exists():
            return str(folder / LIBRARY)
    return LIBRARY


def load(path: str | os.PathLike[str] | None) -> CDLL:
    library = CDLL(os.fspath(path or find_library()))
    for name, (result, *arguments) in PROTOTYPES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library
