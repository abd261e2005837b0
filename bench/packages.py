"""The R and Python packages beside the command: a second small fit, a user's model, and a million simulated trials.

Usage: packages.py [SEED]. The R package must be installed, or R's rows are left out.
"""

import os
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from measure import ROOT, measure, roam, show

os.environ.setdefault("ROAM_HOME", str(ROOT))
sys.path.insert(0, str(ROOT / "python"))
import roamkit  # noqa: E402

FEATURES = ["x", "y"]


def simulated(subjects: int, trials: int, stimuli: int, rng: np.random.Generator) -> pd.DataFrame:
    frame = pd.DataFrame({"subject": np.repeat([f"sim{n}" for n in range(subjects)], trials), "simulated": True})
    frame[FEATURES] = rng.normal(size=(stimuli, 2))[rng.integers(stimuli, size=len(frame))]
    frame["category"] = np.where(frame.x + frame.y > 0, "B", "A")
    frame["response"] = np.where(frame.x + frame.y + rng.normal(size=len(frame)) > 0, "B", "A")
    return frame


def seconds(function, *positional, **named) -> float:
    began = time.perf_counter()
    function(*positional, features=FEATURES, progress=False, **named)
    return time.perf_counter() - began


def own_model(trials: pd.DataFrame) -> str:
    """A boundary that is made to take 100 microseconds a call."""
    inside = []

    def boundary(p, trials, _):
        began = time.perf_counter()
        b = 1 / (1 + np.exp(-p["wx"] * trials["x"].to_numpy() - p["wy"] * trials["y"].to_numpy() - p["t"]))
        answer = np.column_stack([1 - b, b])
        while time.perf_counter() - began < 1e-4:
            pass
        inside.append(time.perf_counter() - began)
        return answer

    whole = seconds(roamkit.fit, trials, models=roamkit.Model("mine", dict.fromkeys(["wx", "wy", "t"], (-5, 5)), boundary))
    return f"{whole:7.2f} s, {whole / sum(inside):.2f}x its own time, at {1e6 * np.mean(inside):.0f} microseconds a call"


def main(seed: int) -> None:
    warnings.simplefilter("ignore", roamkit.Note)
    rng = np.random.default_rng(seed)
    small, several, large = simulated(3, 200, 20, rng), simulated(12, 200, 20, rng), simulated(1000, 1000, 200, rng)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for label, frame in [("small", small), ("several", several), ("large", large)]:
            frame.to_csv(folder / f"{label}.csv", index=False)
        roam("--version")
        words = ["--features", "x,y", "--models", "gcm,pbi", "--no-report", "--out", folder / "out"]
        show("command: a small fit", roam("fit", folder / "small.csv", *words))
        show("command: check, a million trials", roam("check", folder / "large.csv", "--features", "x,y"))
        for which in ("first", "second"):
            show(f"Python: {which} small fit", f"{seconds(roamkit.fit, small, models=['gcm', 'pbi']):7.2f} s")
        for which in ("first", "second"):
            show(f"Python: a user's model, 12 subjects, {which} time", own_model(several))
        show("Python: check, a million trials", f"{seconds(roamkit.check, large):7.2f} s")
        if subprocess.run(["sh", "-c", "Rscript -e 'library(roamkit)' 2>/dev/null"]).returncode == 0:
            print(measure("Rscript", ROOT / "bench/packages.R", folder).out, end="")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
