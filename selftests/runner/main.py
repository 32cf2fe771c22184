# SPDX-License-Identifier: GPL-2.0
"""The command line of run-tests: chooses the jobs, runs them in parallel and prints totals."""
import argparse
import os
import shlex
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from selftests.runner.boot import BootJob
from selftests.runner.collection import Request, load_requests
from selftests.runner.host import CostJob, HostJob, UnitJob, host_tests
from selftests.runner.results import Result, failure, summary, totals
from selftests.runner.sanitized import SanitizedJob, sanitized_jobs
from selftests.runner.skips import reject_unexpected_skips
from selftests.support.build import kselftest_dir
from selftests.support.paths import ROOT, SELFTESTS
from selftests.support.targets import Target, gating_collections, load_targets
from selftests.vm.host import HarnessError, call

Job = BootJob | CostJob | HostJob | SanitizedJob | UnitJob
COST_BENCHMARKS = ("sample_cost", "sideband", "portio")
# These boot guests, compile the tools again or disassemble modules: too slow for "make check".
THOROUGH_HOST_TESTS = ("test_vm", "test_install", "test_decoder")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Run the unit, host and guest tests. Logs and recordings "
        "stay in build/selftests.")
    parser.add_argument("--all", action="store_true",
                        help="every target, the thorough boots, the peers tests, "
                        "the sanitizers, the fuzzers and the cost bounds")
    parser.add_argument("--ci", action="store_true",
                        help="as --all, but only what targets.toml gates on; a skip fails "
                        "unless selftests/expected-skips lists it")
    parser.add_argument("--targets", metavar="A,B", default="",
                        help="only these targets")
    parser.add_argument("--jobs", type=int, default=2, metavar="N",
                        help="jobs at a time (default 2)")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE",
                        help="a variable for the tests in guests")
    parser.add_argument("--extra-time", type=int, default=0, metavar="SECONDS",
                        help="added to each guest's time limit")
    parser.add_argument("--vm", default="", metavar="OPTIONS",
                        help="more options for each guest, which win over its own")
    parser.add_argument("--list", action="store_true",
                        help="show the jobs without running them")
    parser.add_argument(
        "names", nargs="*", metavar="NAME",
        help="unit, host, peers, sanitized, fuzz, cost or guest; a unit folder, "
        "a host test, a collection, or COLLECTION:PROGRAM")
    return parser.parse_args()


def choose_targets(arguments: argparse.Namespace) -> list[Target]:
    known = load_targets()
    names = arguments.targets.replace(",", " ").split()
    for name in names:
        if name not in known:
            raise SystemExit(f"run-tests: unknown target {name}; "
                             f"choose from {', '.join(known)}")
    return [known[name] for name in dict.fromkeys(names)] or [
        target for target in known.values()
        if arguments.all or (target.gating if arguments.ci else target.default)]


def narrow(request: Request, names: list[str]) -> Request | None:
    """Return the part of a request that the command line's names select, if any."""
    if not names or {"guest", request.collection} & set(names):
        return request
    pairs = (name.partition(":") for name in names)
    programs = [program for collection, _, program in pairs
                if collection == request.collection
                and program in (request.programs or [program])]
    return replace(request, programs=programs) if programs else None


def find_jobs(targets: list[Target], names: list[str], thorough: bool = True,
              gating: bool = False) -> list[Job]:
    """Return the jobs, longest first, so that the workers finish together.

    Without thorough, leave out the jobs that are too slow for "make check". With gating,
    leave out the collections that CI does not run on a target.
    """
    limits = gating_collections() if gating else {}
    requests = [part for request in load_requests()
                if (part := narrow(request, names))]
    boots: dict[tuple[str, ...], BootJob] = {}
    for target in targets:
        for request in requests:
            if target.name in limits and request.collection not in limits[target.name]:
                continue
            if gating and not request.gates_on(target):
                continue
            if request.applies_to(target) and (thorough or not request.thorough):
                key = (target.name, *sorted(shlex.split(request.options)))
                boots.setdefault(key, BootJob(target, request.options, []))
                boots[key].requests.append(request)

    others: list[Job] = [
        *(HostJob(file) for file in host_tests() if file.stem not in THOROUGH_HOST_TESTS),
        *(UnitJob(makefile.parent)
          for makefile in sorted(SELFTESTS.glob("unit/*/Makefile")))]
    if thorough:
        others = [HostJob(SELFTESTS / "fuzz/test_fuzzers.py"), *map(CostJob, COST_BENCHMARKS),
                  *map(HostJob, sorted(SELFTESTS.glob("host/peers/test_*.py"))),
                  *(HostJob(file) for file in host_tests() if file.stem in THOROUGH_HOST_TESTS),
                  *others, *sanitized_jobs()]
    return [*sorted(boots.values(), key=lambda boot: -boot.weight),
            *(job for job in others
              if not names or {job.name, *job.name.split("/")} & set(names))]


def describe(job: Job) -> str:
    if not isinstance(job, BootJob):
        return job.name
    collections = dict.fromkeys(r.collection for r in job.requests)
    return f"[{job.name}] {' '.join(collections)}"


def run_job(job: Job) -> list[Result]:
    start = time.monotonic()
    try:
        results = job.run()
    except (HarnessError, OSError) as error:
        results = [failure(job.name, str(error))]
    print(f"{describe(job)}: {totals(results)} "
          f"({time.monotonic() - start:.0f} s)", flush=True)
    return results


def prepare() -> list[Result]:
    try:
        kselftest_dir()
        call("make", "-C", ROOT, "-j2", "tools")
    except HarnessError as error:
        return [failure("build", str(error))]
    return []


def main() -> int:
    arguments = parse_arguments()
    targets = choose_targets(arguments)
    for name in arguments.names:
        if not find_jobs(targets, [name]):
            raise SystemExit(f"run-tests: no test called {name} runs on the "
                             "chosen targets; see --all --list")
    jobs = find_jobs(targets, arguments.names,
                     arguments.all or arguments.ci or bool(arguments.names), arguments.ci)
    jobs = [replace(job, options=f"{job.options} {arguments.vm}".strip(),
                    settings=arguments.set, extra_time=arguments.extra_time)
            if isinstance(job, BootJob) else job for job in jobs]
    if arguments.list:
        print("\n".join(map(describe, jobs)))
        return 0

    # If make started us, keep its variables and its job server out of the tests' builds.
    for variable in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL"):
        os.environ.pop(variable, None)
    results = prepare()
    pool = ThreadPoolExecutor(arguments.jobs)
    try:
        for finished in pool.map(run_job, jobs):
            results += finished
    finally:
        pool.shutdown(cancel_futures=True)
    if arguments.ci:
        results = reject_unexpected_skips(results)
    print(summary(results))
    return int(any(result.outcome == "failed" for result in results))
