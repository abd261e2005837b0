"""Every function of the R and Python packages beside its command, on simulated inputs of a usual size and ten times that.

Then a session's first call, a user's model, and a million trials. Usage: packages.py [SEED]
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from interfaces import HAS_R, Job, roamkit, timed
from measure import ROOT, measure, roam, show
from scale import ratings
from shapes import USUAL, write_study

FEATURES = ["x", "y"]


def jobs(folder: Path, times: int, rng: np.random.Generator) -> list[tuple[str, Job]]:
    """Writes the inputs, and gives the jobs with their names."""
    subjects, pictures = 10 * times, 40 * times
    folder.mkdir()
    write_study(folder / "study", rng, **USUAL | {"subjects": subjects})
    study = [folder / "study/responses.csv", folder / "study/stimuli.csv"]
    pairs = ratings(folder / "pairs.csv", 20, subjects, rng)
    lines = pd.DataFrame({"stimulus": range(pictures), "length": rng.uniform(50, 250, pictures), "angle": rng.uniform(0, 90, pictures)})
    lines.to_csv(folder / "lines.csv", index=False)

    def job(name: str, size: str, *data: Path, **options) -> tuple[str, Job]:
        command, *report = name.split(", ")
        return f"{name}, {size}", Job(command, list(data), options, folder / name, bool(report))

    people = f"{subjects} subjects"
    return [
        job("check", people, *study),
        job("fit", people, *study, models="gcm,wpsm,pbi,rxm1"),
        job("fit, with the report", people, *study, models="gcm,wpsm,pbi,rxm1"),
        job("learn", people, *study, models="delta"),
        job("population", people, *study, models="pbi"),
        job("predict", people, folder / "fit", stimuli=study[1]),
        job("simulate", f"{10 * subjects} subjects", study[1], model="gcm", accuracy=0.7, subjects=10 * subjects),
        job("recover", f"{2 * subjects} simulations", *study, models="gcm,wpsm,pbi", simulations=2 * subjects),
        job("scale", people, pairs),
        job("stimuli", f"{pictures} pictures", folder / "lines.csv", kind="line"),
        job("hmax", f"{pictures} pictures", folder / "stimuli"),
    ]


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
        if HAS_R:
            print(measure("Rscript", ROOT / "bench/packages.R", folder).out, end="")

        names, every = zip(*jobs(folder / "usual", 1, rng), *jobs(folder / "tenfold", 10, rng), strict=True)
        for name, (cost, functions) in zip(names, timed(list(every)), strict=True):
            show(name, f"{cost.wall:7.2f} s as a command", functions)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
