# SPDX-License-Identifier: GPL-2.0
"""ReportLib, which has the methods of the class of that name in NDK r17's simpleperf."""
import ctypes
import os
import struct
import warnings
import weakref
from typing import Any, Iterator

from . import _native
from .records import CallChain, CallChainEntry, Event, Mapping, Sample, Symbol

StrPath = str | os.PathLike[str]


class ReportError(Exception):
    """A setting was refused, or the ReportLib was misused."""


class RecordingError(ReportError):
    """The recording is missing, damaged or not a perf.data."""


class RecordingWarning(UserWarning):
    """Something was lost, substituted, truncated or not found."""


def _text(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def _strings(data: bytes | None) -> list[str]:
    return _text(data or b"").split("\0")[:-1]


def _counted_strings(data: bytes, offset: int) -> Iterator[str]:
    while offset < len(data):
        (length,) = struct.unpack_from("I", data, offset)
        offset += 4 + length
        yield _text(data[offset - length:offset].partition(b"\0")[0])


def _copy_symbol(entry: _native.SymbolEntry) -> Symbol:
    mapping = entry.mapping[0]
    return Symbol(_text(entry.dso_name), entry.vaddr_in_file, _text(entry.symbol_name),
                  entry.symbol_addr, entry.symbol_len,
                  Mapping(mapping.start, mapping.end, mapping.pgoff))


class ReportLib:
    """Reads one recording, once. It is an iterator of Samples and a context manager."""

    def __init__(self, native_lib_path: StrPath | None = None, *,
                 record_file: StrPath | None = None, symfs: StrPath | None = None,
                 kallsyms: StrPath | None = None) -> None:
        try:
            self._library = _native.load(native_lib_path)
        except (OSError, AttributeError) as error:
            raise ReportError(f"{error}; build it with 'make tools', or pass "
                              "native_lib_path") from error
        self._handle = self._library.CreateReportLib()
        self._destroy = weakref.finalize(self, self._library.DestroyReportLib, self._handle)
        self._sample: Sample | None = None
        self._notices_warned = 0
        # Exceptions and warnings take the place of the library's messages.
        self.SetLogSeverity("fatal")
        if record_file is not None:
            self.SetRecordFile(record_file)
        if symfs is not None:
            self.SetSymfs(symfs)
        if kallsyms is not None:
            self.SetKallsymsFile(kallsyms)

    def __enter__(self) -> "ReportLib":
        return self

    def __exit__(self, *exception: object) -> None:
        self.Close()

    def __iter__(self) -> "ReportLib":
        return self

    def __next__(self) -> Sample:
        sample = self.GetNextSample()
        if sample is None:
            raise StopIteration
        return sample

    def _call(self, function: str, *arguments: object) -> Any:
        return getattr(self._library, function)(self.getInstance(), *arguments)

    def _section(self, name: str) -> bytes | None:
        section = self._call("GetFeatureSection", name.encode())
        return ctypes.string_at(section[0].data, section[0].data_size) if section else None

    def _raise_last_error(self, kind: type[ReportError]) -> None:
        for message in _strings(self._section("oprofile_error")):
            raise kind(message)

    def _set(self, function: str, value: StrPath) -> None:
        if not self._call(function, os.fsencode(value)):
            self._raise_last_error(ReportError)

    def _warn_of_new_notices(self) -> None:
        for notice in self.notices[self._notices_warned:]:
            self._notices_warned += 1
            warnings.warn(notice, RecordingWarning, stacklevel=3)

    def _current(self) -> Sample:
        if self._sample is None:
            raise ReportError("there is no current sample; call GetNextSample()")
        return self._sample

    @property
    def notices(self) -> list[str]:
        """The text of every notice so far. Each also becomes a RecordingWarning."""
        return _strings(self._section("oprofile_notices"))

    def getInstance(self) -> int:
        """The C library's handle."""
        if not self._destroy.alive:
            raise ReportError("the ReportLib is closed")
        return int(self._handle)

    def Close(self) -> None:
        try:
            if self._destroy.alive:
                self._warn_of_new_notices()
        finally:
            self._destroy()

    def SetLogSeverity(self, log_level: str = "info") -> None:
        """Lets the C library write messages of this level and above to standard error."""
        self._set("SetLogSeverity", log_level)

    def SetSymfs(self, symfs_dir: StrPath) -> None:
        """Finds binaries in this copy of the target's root."""
        self._set("SetSymfs", symfs_dir)

    def SetRecordFile(self, record_file: StrPath) -> None:
        """Selects a perf.data, a session directory, or "-" for standard input."""
        self._set("SetRecordFile", record_file)

    def SetKallsymsFile(self, kallsym_file: StrPath) -> None:
        self._set("SetKallsymsFile", kallsym_file)

    def ShowIpForUnknownSymbol(self) -> None:
        self._call("ShowIpForUnknownSymbol")

    def ShowArtFrames(self, show: bool = True) -> None:
        """Shows the frames of Android's Java interpreter."""
        self._call("ShowArtFrames", show)

    def GetNextSample(self) -> Sample | None:
        """The next sample, or None at the end. Raises RecordingError on reaching damage."""
        self._sample = None
        pointer = self._call("GetNextSample")
        if not pointer:
            self._raise_last_error(RecordingError)
            self._warn_of_new_notices()
            return None
        sample, chain = pointer[0], self._call("GetCallChainOfCurrentSample")[0]
        callers = tuple(CallChainEntry(entry.ip, _copy_symbol(entry.symbol))
                        for entry in chain.entries[:chain.nr])
        self._sample = Sample(
            sample.ip, sample.pid, sample.tid, _text(sample.thread_comm), sample.time,
            bool(sample.in_kernel), sample.cpu, sample.period,
            Event(_text(self._call("GetEventOfCurrentSample")[0].name)),
            _copy_symbol(self._call("GetSymbolOfCurrentSample")[0]),
            CallChain(len(callers), callers))
        return self._sample

    def GetCurrentSample(self) -> Sample | None:
        return self._sample

    def GetEventOfCurrentSample(self) -> Event:
        return self._current().event

    def GetSymbolOfCurrentSample(self) -> Symbol:
        return self._current().symbol

    def GetCallChainOfCurrentSample(self) -> CallChain:
        return self._current().callchain

    def GetBuildIdForPath(self, path: StrPath) -> str:
        """"0x" and 40 hexadecimal digits, or "" if none was recorded."""
        build_id = _text(self._call("GetBuildIdForPath", os.fsencode(path)))
        if not build_id:
            self._raise_last_error(RecordingError)
        return build_id

    def GetFeatureSection(self, name: str) -> bytes | None:
        """A feature's bytes, by perf's name for it; None if it was not recorded."""
        data = self._section("raw_" + name)
        self._raise_last_error(RecordingError)
        return data

    def GetRecordCmd(self) -> str:
        words = _counted_strings(self.GetFeatureSection("cmdline") or b"", 4)
        return " ".join(f'"{word}"' if " " in word else word for word in words)

    def GetArch(self) -> str:
        return next(_counted_strings(self.GetFeatureSection("arch") or b"", 0), "")

    def MetaInfo(self) -> dict[str, str]:
        strings = _strings(self.GetFeatureSection("meta_info"))
        return dict(zip(strings[::2], strings[1::2]))
