# SPDX-License-Identifier: GPL-2.0
"""Runs each fuzzer for some CPU time. Its corpus and findings stay in build/fuzz/NAME."""
import argparse
import sys

from selftests.fuzz.fuzzer import FUZZERS, build


def main() -> int:
    parser = argparse.ArgumentParser(prog="make fuzz", description=__doc__)
    parser.add_argument("--seconds", type=int, default=600, help="of CPU time, for each")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(FUZZERS))
    arguments = parser.parse_args()
    names = " ".join(arguments.names).replace(",", " ").split() or list(FUZZERS)
    for name in set(names) - set(FUZZERS):
        parser.error(f"there is no fuzzer called {name}; choose from {', '.join(FUZZERS)}")

    build(*names)
    failed = False
    for name in names:
        outcome = FUZZERS[name].run(cpu_seconds=arguments.seconds)
        if outcome.status:
            print(outcome.log[-8000:])
            failed = True
        print(f"{name}: {'A FINDING' if outcome.status else 'no finding'} after "
              f"{outcome.executions:,} executions in {outcome.cpu_seconds:.0f} s of CPU time; "
              f"{outcome.edges:,} edges", flush=True)
    return int(failed)


sys.exit(main())
