# SPDX-License-Identifier: GPL-2.0
"""Lists what programs can use of libsimpleperf_report.so and of its Python module."""
import inspect
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from selftests.vm.host import call

USED_BY_SYNTAX = ("__init__", "__enter__", "__exit__", "__iter__", "__next__")


def exported_functions(library: Path) -> list[str]:
    return call("nm", "--dynamic", "--just-symbols", "--defined-only", library).split()


def python_names(module: ModuleType) -> Iterator[str]:
    """Fields and parameters come with their position, since callers may rely on the order."""
    for name in module.__all__:
        value = getattr(module, name)
        yield name
        if not inspect.isclass(value):
            continue
        yield from (f"{name} is a {base.__name__}" for base in value.__mro__[1:-1])
        fields = getattr(value, "_fields", ())
        yield from (f"{name}[{index}] {field}" for index, field in enumerate(fields))
        for member, code in vars(value).items():
            if member in fields or member.startswith("_") and member not in USED_BY_SYNTAX:
                continue
            yield f"{name}.{member}"
            if inspect.isfunction(code):
                yield from parameters(f"{name}.{member}", inspect.signature(code))


def parameters(method: str, signature: inspect.Signature) -> Iterator[str]:
    for index, parameter in list(enumerate(signature.parameters.values()))[1:]:
        place = "keyword" if parameter.kind == parameter.KEYWORD_ONLY else index
        default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
        yield f"{method}({place}) {parameter.name}{default}"
