"""What every benchmark shares: running a process and reporting its wall time, CPU time and peak memory."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@dataclass
class Cost:
    wall: float  # seconds
    cpu: float  # seconds
    peak: float  # MB
    out: str  # what the process printed

    def __str__(self) -> str:
        return f"{self.wall:7.2f} s wall {self.cpu:7.2f} s CPU {self.peak:5.0f} MB"


def measure(*command, env: dict[str, str] | None = None) -> Cost:
    with tempfile.TemporaryFile("w+") as out:
        began = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=out, env=os.environ | (env or {}))
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"failed: {' '.join(process.args)}")
        out.seek(0)
        per_mb = 2**20 if sys.platform == "darwin" else 2**10
        return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / per_mb, out.read())


def roam(*words, env: dict[str, str] | None = None) -> Cost:
    """The whole command, as a user runs it."""
    return measure(ROOT / "roam", *words, env=env)


def library(program: str, *words) -> Cost:
    """A Java program of this folder, run against the built library."""
    java = Path(measure(ROOT / "scripts/find-jdk").out.strip()) / "bin/java"
    options = f"@{ROOT / 'scripts/java-options'}"
    return measure(java, options, "-cp", ROOT / "target/app/lib/*", ROOT / "bench" / program, *words)


def inside_search(program: str, *words) -> None:
    """A Java program of the folder search, which is compiled into the search's own package so that it can reach inside."""
    jdk = Path(measure(ROOT / "scripts/find-jdk").out.strip()) / "bin"
    with tempfile.TemporaryDirectory() as classes:
        path = os.pathsep.join([classes, str(ROOT / "target/app/lib/*")])
        measure(jdk / "javac", "-d", classes, "-cp", path, *(ROOT / "bench/search").glob("*.java"))
        java = [jdk / "java", f"@{ROOT / 'scripts/java-options'}", "-cp", path]
        subprocess.run([*java, f"org.roamkit.evidence.{program}", *words], check=True)


def baseline(script: str, *words) -> Cost:
    """One of the Python baselines; each prints the CPU time of its own work, less start-up and compilation."""
    return measure(sys.executable, "-B", ROOT / "bench/baselines" / script, *words)


def show(job: str, cost: Cost | str, note: str = "") -> None:
    print(f"{job:<58} {cost}  {note}", flush=True)
