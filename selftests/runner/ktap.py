# SPDX-License-Identifier: GPL-2.0
"""Turns KTAP into results. Whatever is not clearly a pass is a failure."""
import re

from selftests.runner.results import Result, failure, skip

PLAN = re.compile(r"1\.\.(\d+)\s*(?:#\s*SKIP\b(.*))?$", re.IGNORECASE)
CASE = re.compile(r"(not )?ok (\d+)(?: -)?\s*([^#]*?)\s*(?:#\s*(\w+)(.*))?$")


def parse_program(name: str, output: str, succeeded: bool) -> list[Result]:
    """Return the results of one program. succeeded says whether its exit status was good."""
    results = []
    plan = None
    log: list[str] = []
    for line in output.splitlines():
        if planned := PLAN.match(line):
            plan = planned
        elif case := CASE.match(line):
            failed, number, title, directive, reason = case.groups()
            title = f"{name}: {title or number}"
            if failed:
                results.append(failure(title, "\n".join([*log, line])))
            elif (directive or "").upper() == "SKIP":
                results.append(skip(title, reason))
            else:
                results.append(Result(title, "passed"))
            log = []
        else:
            log.append(line)

    if not plan:
        problem = "printed no plan"
    elif int(plan[1]) != len(results):
        problem = f"planned {plan[1]} tests and reported {len(results)}"
    elif not succeeded and all(r.outcome != "failed" for r in results):
        problem = "exited with an error"
    else:
        return results or [skip(name, plan[2] or "")]
    return [*results, failure(name, f"{output}\nThe program {problem}.")]


def parse_collection(name: str, collection: str, programs: list[str],
                     output: str) -> list[Result]:
    """Return the results in the output of run_kselftest.sh, which nests each program's KTAP."""
    results = []
    for program in programs:
        title = re.escape(f"selftests: {collection}: {program}")
        found = re.search(
            rf"^# {title}\n(.*?)^(not )?ok \d+ {title}(?: #[^\n]*)?$",
            output, re.MULTILINE | re.DOTALL)
        if found:
            nested = re.sub(r"(?m)^# ?", "", found[1])
            results += parse_program(f"{name}:{program}", nested, not found[2])
        else:
            results.append(failure(f"{name}:{program}",
                                   "The program did not run to its end."))
    return results
