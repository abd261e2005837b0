"""Seven commands, and their functions in Python and R, on a simulated study of a usual size, and of ten times that
along each axis in turn.

Usage: shapes.py [SEED] [AXIS...]. A ratio of CPU time or memory well above ten is growth that is worse than linear.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from interfaces import Job, timed
from measure import roam, show

# Trials are those of training; the test then shows each stimulus twice. Groups divide each subject's trials.
USUAL = {"subjects": 2, "trials": 200, "stimuli": 60, "exemplars": 20, "features": 2, "categories": 2, "groups": 1}


def write_study(folder: Path, rng: np.random.Generator, subjects, trials, stimuli, exemplars, features, categories, groups) -> None:
    """Each category is a cloud, and the observers choose the nearest centre, noisily."""
    exemplars = max(exemplars, 2 * categories)
    stimuli = max(stimuli, exemplars)
    labels = np.array([f"C{k}" for k in range(categories)])
    centres = rng.normal(0, 2.5 / features**0.5, (categories, features))
    own = np.arange(stimuli) % categories
    points = rng.normal(centres[own])
    distances = np.linalg.norm(points[:, None] - centres, axis=2)
    folder.mkdir()
    design = pd.DataFrame({"stimulus": np.arange(stimuli), "category": np.where(np.arange(stimuli) < exemplars, labels[own], "")})
    design.join(pd.DataFrame(points.round(4)).add_prefix("f")).to_csv(folder / "stimuli.csv", index=False)
    records = []
    for subject in range(subjects):
        training = np.concatenate([rng.permutation(exemplars) for _ in range(-(-trials // exemplars))])[:trials]
        shown = np.concatenate([training, rng.permutation(stimuli), rng.permutation(stimuli)])
        order = np.arange(len(shown))
        chosen = np.argmax(rng.gumbel(-2 * distances[shown]), axis=1)
        phase = np.where(order < trials, "training", "test")
        columns = {"subject": subject, "trial": order + 1, "phase": phase, "group": order % groups, "stimulus": shown}
        records.append(pd.DataFrame(columns | {"response": labels[chosen], "simulated": "true"}))
    pd.concat(records).to_csv(folder / "responses.csv", index=False)


def jobs(folder: Path, seed: int, size: dict[str, int]) -> list[Job]:
    write_study(folder, np.random.default_rng(seed), **size)
    responses, stimuli = folder / "responses.csv", folder / "stimuli.csv"
    by = {"by": "group"} if size["groups"] > 1 else {}

    def job(command: str, *data: Path, **options) -> Job:
        return Job(command, list(data), options, folder.with_name(f"{folder.name}-{command}"), report=command in ("fit", "learn"))

    fit = job("fit", responses, stimuli, **by)
    return [
        job("check", responses, stimuli, **by),
        fit,
        job("learn", responses, stimuli, **by),
        job("population", responses, stimuli, **by, models="wpsm"),
        job("predict", fit.out, stimuli=stimuli),
        job("recover", responses, stimuli, **by, models="gcm,wpsm,pbi", simulations=5 * size["subjects"]),
        job("simulate", stimuli, model="gcm", accuracy=0.7, subjects=10 * size["subjects"], trials=size["trials"] // 50),
    ]


def main(seed: int, axes: list[str]) -> None:
    roam("--version")
    sizes = {"usual size": USUAL} | {f"{10 * USUAL[axis]:,} {axis}": USUAL | {axis: 10 * USUAL[axis]} for axis in axes}
    with tempfile.TemporaryDirectory() as name:
        every = [(label, job) for label, size in sizes.items() for job in jobs(Path(name) / label, seed, size)]
        usual = {}
        for (label, job), (cost, functions) in zip(every, timed([job for _, job in every]), strict=True):
            first = usual.setdefault(job.command, cost)
            ratios = f"{cost.cpu / first.cpu:4.1f}x CPU, {cost.peak / first.peak:.1f}x memory"
            show(f"{job.command}, {label}", cost, f"{ratios}; {functions}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1, sys.argv[2:] or list(USUAL))
