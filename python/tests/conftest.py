import os
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import roamkit
from roamkit._process import _launcher


@pytest.fixture(scope="session")
def study():
    return roamkit.simulate("experiment2", set="rot15", model="gcm", subjects=6)


@pytest.fixture(scope="session")
def trials():
    """Simulated: three people who learn a diagonal boundary between 12 stimuli."""
    rng = np.random.default_rng(5)
    points = rng.uniform(size=(12, 2))
    points[:2] = [[0, 0], [1, 1]]
    frame = pd.DataFrame({"subject": np.repeat(["01", "NA", "=x"], 96), "trial": np.tile(np.arange(1, 97), 3)})
    frame[["length", "angle"]] = points[np.concatenate([rng.permutation(12) for _ in range(24)])]
    evidence = frame.length + frame.angle - 1
    frame["category"] = np.where(evidence > 0, "B", "A")
    frame["response"] = np.where(evidence * frame.trial / 12 + rng.normal(size=len(frame)) > 0, "B", "A")
    frame["simulated"] = True
    return frame


@pytest.fixture
def command():
    """Runs the roam command, and reads one of the tables that it wrote."""

    def run(*words, out, table):
        subprocess.run([_launcher(), *map(str, words), "--out", out, "--no-report"], check=True, capture_output=True)
        return pd.read_csv(out / f"{table}.csv", float_precision="round_trip", converters={"subject": str})

    return run


@pytest.fixture
def published():
    """Other people's data, which is not ours to redistribute."""
    folder = Path(os.environ.get("ROAM_DATA", "no such folder"))
    if not folder.is_dir():
        pytest.skip("ROAM_DATA names no folder of published data")
    return folder
