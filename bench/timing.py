"""Runs programs and times them. Each figure is the least of a few runs."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

Word = str | Path


class Usage(NamedTuple):
    seconds: float
    megabytes: float


def run(*command: Word) -> Usage:
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    assert child.stderr
    errors = child.stderr.read()
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{errors.decode()}failed: {' '.join(map(str, command))}")
    return Usage(time.perf_counter() - start, usage.ru_maxrss / 1024)


def best(*command: Word, runs: int = 5) -> Usage:
    return min(run(*command) for _ in range(runs))


def traced_seconds(trace: Path, name: str) -> float:
    events = json.loads(trace.read_text())["traceEvents"]
    return float(sum(event["dur"] for event in events if event["name"] == name)) / 1e6


def in_opt(module: Path, passes: str, plugin: Path, runs: int = 5) -> Usage:
    """The time inside the pass and its analyses, and the peak memory of the process."""
    trace = module.with_suffix(".json")
    found = []
    for _ in range(runs):
        whole = run("opt-22", "-load-pass-plugin", plugin, f"-passes={passes}", "-disable-output", "-disable-verify",
                    "-time-trace", "-time-trace-granularity=1000000000", f"-time-trace-file={trace}", module)
        found.append(Usage(traced_seconds(trace, "Total PassManager<Function>"), whole.megabytes))
    return min(found)
