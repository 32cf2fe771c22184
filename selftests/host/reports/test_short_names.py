# SPDX-License-Identifier: GPL-2.0
"""C++ and Rust names are short where a person reads them, and never alike."""
import json
import re

import pytest

from selftests.host.helpers.named import Named
from selftests.host.helpers.reporting import Report, lines, opreport
from selftests.host.helpers.terminal import read_terminal, start_on_terminal
from selftests.vm.host import call

SORT = "_ZSt4sortIN9__gnu_cxx17__normal_iteratorIPiSt6vectorIiSaIiEEEEEvT_S7_"


def recording_of(folder, *symbols):
    """Earlier symbols get more samples, so reports list them in this order."""
    recording = Named()
    for i, symbol in enumerate(symbols):
        recording.stack(len(symbols) - i, symbol)
    return recording.save(folder)


def names(rows):
    return [line.split(None, 2)[2] for line in rows[1:]]


@pytest.mark.parametrize("symbols, expected", [
    ([SORT], ["std::sort<...>"]),
    (["_ZNK3app6Parser4nextB5cxx11Ei"], ["app::Parser::next"]),
    (["_ZN12_GLOBAL__N_14stepEv.cold"], ["step [clone .cold]"]),
    (["_ZZ4mainENKUliE_clEi"], ["main::{lambda#1}::operator()"]),
    (["_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc"], ["std::operator<< <...>"]),
    (["_ZNK1AIiEptEv", "_ZNK1AIiEcvbEv", "_Znwm"],
     ["A<...>::operator->", "A<...>::operator bool", "operator new"]),
    (["_Z1fi", "_Z1fd", "f"], ["f(int)", "f(double)", "f"]),
    (["_ZN1AIiE3getEv", "_ZN1AIlE3getEv"], ["A<int>::get", "A<long>::get"]),
    (["_ZN1A3getEv", "_ZNK1A3getEv"], ["A::get()", "A::get() const"]),
    (["_ZN70_$LT$alloc..vec..Vec$LT$T$C$A$GT$$u20$as$u20$core..ops..drop..Drop$GT$4drop"
      "17h0123456789abcdefE"], ["alloc::vec::Vec<...>::drop"]),
    (["_ZN42_$LT$u64$u20$as$u20$core..fmt..Display$GT$3fmt17h0123456789abcdefE"],
     ["<u64 as core::fmt::Display>::fmt"]),
    (["_RINvNtC4core3ptr13drop_in_placeINtC5alloc3VechEEC3app"],
     ["core::ptr::drop_in_place::<...>"]),
    (["Function:<anonymous> (a.js)"], ["Function:<anonymous> (a.js)"])])
def test_shortest_forms_that_differ(tmp_path, symbols, expected):
    source = recording_of(tmp_path, *symbols)
    assert names(lines("-l", "-m", "lib", "-D", "short", source)) == expected


def test_where_names_stay_whole(tmp_path):
    source, whole = recording_of(tmp_path, SORT), call("c++filt", SORT).strip()
    for flags in ("-l", "-c", "--children --format=csv", "--format=folded", "--tree -D normal"):
        assert whole in opreport(*flags.split(), source).stdout
    report = json.loads(opreport("--children", "--format=json", source).stdout)
    assert report["events"][0]["rows"][0]["symbol"] == whole
    changes, symbols = opreport(source, "{", "}").stdout.split("diff %")
    assert "std::sort<...> (" in changes and whole in symbols
    for flags in ("--tree", "--children", "--format=folded -D short"):
        assert "std::sort<...>" in opreport(*flags.split(), source).stdout
    assert "std::sort<...>\r\n" in read_terminal(*start_on_terminal(200, "-l", source))
    assert Report("-i", "std::sort<...>", source).by("symbol") == {whole: 1}


@pytest.mark.parametrize("width", [60, 100])
def test_the_functions_of_libstdcxx_differ_on_a_terminal(tmp_path, width):
    library = call("gcc", "-print-file-name=libstdc++.so.6").strip()
    symbols = re.findall(r" [TW] (_Z\w+)", call("nm", "-D", library))[::2]
    recording = Named()
    for symbol in symbols:
        recording.stack(1, symbol)
    source = recording.save(tmp_path)
    whole = Report(source).by("symbol")
    text = read_terminal(*start_on_terminal(width, "-ln", "-m", "lib", source))
    assert len(set(names(text.splitlines()))) == len(whole) > 1000
    assert max(map(len, text.splitlines())) <= width
