"""Runs the same jobs as commands, in Python and in R, and gives the time of each.

The functions get data frames, in a session that is already running.
The commands get the same tables as files. The R package must be installed, or R is left out.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import warnings
from dataclasses import asdict, dataclass
from pathlib import Path

import pandas as pd

from measure import ROOT, Cost, measure, roam

os.environ.setdefault("ROAM_HOME", str(ROOT))
sys.path.insert(0, str(ROOT / "python"))
import roamkit  # noqa: E402

warnings.simplefilter("ignore", roamkit.Note)

WITH_REPORT = {"fit", "learn", "population", "recover", "scale"}
HAS_R = subprocess.run(["sh", "-c", "Rscript -e 'library(roamkit)' 2>/dev/null"]).returncode == 0


@dataclass
class Job:
    """Among its data and options, a path that ends in .csv is a table, and any other is an earlier job's `out`."""

    command: str
    data: list[Path]
    options: dict
    out: Path
    report: bool = False


def as_command(job: Job) -> Cost:
    words = [f"--{name}={value}" for name, value in job.options.items()]
    words += ["--no-report"] * (job.command in WITH_REPORT and not job.report)
    words += ["--out", job.out] * (job.command != "check")
    return roam(job.command, *job.data, *words)


def in_python(jobs: list[Job]) -> list[float]:
    results: dict[Path, roamkit.Result] = {}

    def given(value):
        return value if not isinstance(value, Path) else pd.read_csv(value) if value.suffix == ".csv" else results[value]

    def seconds(job: Job) -> float:
        data, options = list(map(given, job.data)), {name: given(value) for name, value in job.options.items()}
        began = time.perf_counter()
        results[job.out] = result = getattr(roamkit, job.command)(*data, **options, progress=False)
        if job.report:
            result.report(job.out / "from-python.html")
        return time.perf_counter() - began

    return list(map(seconds, jobs))


def in_r(jobs: list[Job]) -> list[float]:
    with tempfile.NamedTemporaryFile("w", suffix=".json") as listed:
        json.dump(list(map(asdict, jobs)), listed, default=str)
        listed.flush()
        return list(map(float, measure("Rscript", ROOT / "bench/interfaces.R", listed.name).out.split()))


def timed(jobs: list[Job]) -> list[tuple[Cost, str]]:
    """For each job the command's cost, and in words the wall time of the functions."""
    costs = list(map(as_command, jobs))
    # The first job goes twice, so that starting Java is not timed.
    again = [jobs[0], *jobs]
    sessions = {"Python": in_python(again)[1:]} | ({"R": in_r(again)[1:]} if HAS_R else {})
    return [
        (cost, ", ".join(f"{name} {taken[j]:5.2f} s ({taken[j] / cost.wall:.1f}x)" for name, taken in sessions.items()))
        for j, cost in enumerate(costs)
    ]
