"""One simulated subject with thousands of new stimuli, or a network's features. Usage: large.py [SEED] [longest]

The word longest adds the default models on 20,000 trials, which take minutes.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from measure import roam, show


def write_trials(file: Path, trials: int, features: int, rng: np.random.Generator) -> Path:
    """Two overlapping clouds, and an observer with a noisy boundary between them."""
    axis = rng.normal(size=features)
    axis /= np.linalg.norm(axis)
    is_b = rng.random(trials) < 0.5
    points = rng.normal(size=(trials, features)) + np.where(is_b, 1, -1)[:, None] * axis
    says_b = rng.normal(points @ axis, 0.7) > 0
    who = pd.DataFrame({"subject": "s1", "category": np.where(is_b, "B", "A"), "response": np.where(says_b, "B", "A"), "simulated": "true"})
    who.join(pd.DataFrame(points.round(5)).add_prefix("x")).to_csv(file, index=False)
    return file


def main(seed: int, longest: bool) -> None:
    roam("--version")
    jobs = [
        (6000, 2, ["--models", "gcm"]),
        (400, 512, ["--models", "gcm,wpsm,pbi"]),
        (400, 8192, []),
        (400, 8192, ["--components", "10", "--models", "gcm,wpsm,pbi"]),
    ] + [(20_000, 2, [])] * longest
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for trials, features, options in jobs:
            file = write_trials(folder / "trials.csv", trials, features, np.random.default_rng(seed))
            cost = roam("fit", file, "--features", "x*", *options, "--out", folder / "fits")
            show(f"fit, {trials:,} stimuli, {features:,} features", cost, " ".join(options))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1, "longest" in sys.argv)
