# SPDX-License-Identifier: GPL-2.0
"""Runs optrace."""
import json
import subprocess

from selftests.support.paths import HOST_BIN

OPTRACE = HOST_BIN / "optrace"


def optrace(*arguments, data=b"", status=0):
    result = subprocess.run([OPTRACE, *map(str, arguments)], input=data, capture_output=True)
    result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
    assert result.returncode == status, result.stderr
    return result


def info(path, *arguments, **options):
    return json.loads(optrace("dump", "info", "--json", "--input", path, *arguments,
                              **options).stdout)


def instructions(path, *arguments):
    return json.loads(optrace("dump", "instructions", "--json", "--input", path,
                              *arguments).stdout)


def items(path, tid):
    """Return a thread's whole trace: addresses as numbers, events and errors as text."""
    listed = instructions(path, "--forwards", "--all", "--events", "--raw", tid)
    assert [item["id"] for item in listed] == list(range(len(listed)))
    return [item.get("event") or item.get("error") or int(item["loadAddress"], 16)
            for item in listed]
