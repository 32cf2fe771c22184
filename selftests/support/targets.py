# SPDX-License-Identifier: GPL-2.0
"""The guests that tests run in, and what tests may assume of each."""
import tomllib
from dataclasses import dataclass

from selftests.support.paths import SELFTESTS
from selftests.vm.targets import TARGETS


@dataclass(frozen=True)
class Isa:
    """An instruction set, and the codes of the events that tests count on it."""
    name: str
    cycles: int
    instructions: int
    # A valid event that the emulator never counts: mispredicted branches.
    never: int
    branches: int


# The key is Debian's name for the architecture.
ISAS = {
    "armel": Isa("armv6", 0xff, 0x07, 0x06, 0x05),
    "armhf": Isa("armv7", 0xff, 0x08, 0x10, 0x0c),
    "arm64": Isa("arm64", 0xff, 0x08, 0x60, 0x0c),
    "i386": Isa("i386", 0x3c, 0xc0, 0xc5, 0xc4),
    "amd64": Isa("x86_64", 0x3c, 0xc0, 0xc5, 0xc4),
}


@dataclass(frozen=True)
class Target:
    """A guest. Each flag says whether the list of that name in targets.toml holds it."""
    name: str
    whole: bool = False
    default: bool = False
    gating: bool = False
    slow: bool = False

    @property
    def isa(self) -> str:
        return ISAS[TARGETS[self.name].arch.debian].name

    @property
    def backend(self) -> str:
        return TARGETS[self.name].backend

    @property
    def cross_compile(self) -> str:
        return TARGETS[self.name].arch.cross_compile

    def environment(self) -> dict[str, str]:
        """Return the variables that describe this target to the tests in the guest."""
        isa = ISAS[TARGETS[self.name].arch.debian]
        return {
            "OP_TARGET": self.name,
            "OP_ISA": self.isa,
            "OP_BACKEND": self.backend,
            "OP_SLOW": "yes" if self.slow else "",
            "OP_CYCLES": str(isa.cycles),
            "OP_INSTRUCTIONS": str(isa.instructions),
            "OP_NEVER": str(isa.never),
            "OP_BRANCHES": str(isa.branches),
        }


def gating_collections() -> dict[str, list[str]]:
    """Return the collections to which CI limits a target, for the targets that have a limit."""
    return dict(tomllib.loads((SELFTESTS / "targets.toml").read_text())["gating_collections"])


def load_targets() -> dict[str, Target]:
    lists = tomllib.loads((SELFTESTS / "targets.toml").read_text())
    del lists["gating_collections"]
    return {name: Target(name, **{trait: name in names for trait, names in lists.items()})
            for name in TARGETS}
