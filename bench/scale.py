"""Times `roam scale` and its library calls beside baseline_scale.py, on simulated judgements.

    scale.py [SEED]
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from measure import baseline, library, roam, show


def names(stimuli: int) -> np.ndarray:
    return np.array([f"s{i}" for i in range(stimuli)])


def matrix(file: Path, stimuli: int, rng) -> Path:
    """Distances in 4-D, each off by about a tenth."""
    points = rng.normal(size=(stimuli, 4))
    upper = np.triu(np.linalg.norm(points[:, None] - points, axis=2) * rng.lognormal(0, 0.1, (stimuli, stimuli)), 1)
    table = pd.DataFrame(upper + upper.T, pd.Index(names(stimuli), name="stimulus"), names(stimuli))
    table.to_csv(file, float_format="%.5f")
    return file


def triads(file: Path, stimuli: int, trials: int, rng) -> Path:
    points = rng.normal(size=(stimuli, 4))
    anchor, a, b = rng.integers(stimuli, size=(3, 2 * trials))
    anchor, a, b = (each[(anchor != a) & (anchor != b) & (a != b)][:trials] for each in (anchor, a, b))
    to_a, to_b = (np.linalg.norm(points[anchor] - points[option], axis=1) for option in (a, b))
    choice = np.where(to_b - to_a + rng.normal(size=trials) > 0, a, b)
    columns = {"anchor": anchor, "a": a, "b": b, "choice": choice}
    pd.DataFrame({"subject": "simulated"} | {key: names(stimuli)[ids] for key, ids in columns.items()}).to_csv(file, index=False)
    return file


def target(file: Path, rng) -> Path:
    features = {f"x{axis}": rng.normal(size=20) for axis in range(4)}
    pd.DataFrame({"stimulus": names(20), "category": "A"} | features).to_csv(file, index=False)
    return file


def warm(job: str, kind: str, file: Path) -> None:
    """Both sides print their result and then their CPU seconds; neither counts reading or compiling."""
    words = (kind, file) if kind == "chance" else (kind, file, 4)
    theirs, their_time = baseline("baseline_scale.py", *words).out.rsplit(maxsplit=1)
    ours, our_time = library("Scale.java", *words).out.rsplit(maxsplit=1)
    ratio = float(their_time) / float(our_time)
    show(f"{job}, warm", f"{float(our_time):7.3f} s CPU", f"{ours}; baseline {their_time} s, {theirs}: {ratio:.1f}x")


def whole(job: str, kind: str, file: Path, compare: bool = False) -> None:
    out = file.parent / "out"
    cost = roam("scale", file, "--out", out)
    found = pd.read_csv(out / "summary.csv").iloc[0]
    note = f"nll {found.nll:.3f}" if kind == "triads" else f"stress {found.stress:.3f}"
    if compare:
        theirs = baseline("baseline_scale.py", kind, file, 4)
        note += f"; baseline {theirs.wall:.2f} s wall, {theirs.out.rsplit(maxsplit=1)[0]}: {theirs.wall / cost.wall:.1f}x"
    show(f"roam scale, {job}", cost, note)


def main(seed: int) -> None:
    rng = np.random.default_rng(seed)
    roam("--version")  # builds, if need be
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "input.csv"
        warm("matrix of 1,000 stimuli", "matrix", matrix(file, 1000, rng))
        warm("90,000 triads on 100 stimuli", "triads", triads(file, 100, 90_000, rng))
        warm("chance test", "chance", target(file, rng))
        whole("matrix of 20 stimuli", "matrix", matrix(file, 20, rng))
        whole("matrix of 2,000 stimuli", "matrix", matrix(file, 2000, rng))
        whole("1.5 million triads on 600 stimuli", "triads", triads(file, 600, 1_500_000, rng), compare=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
