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


def ratings(file: Path, stimuli: int, subjects: int, rng) -> Path:
    """Each subject rates every pair once, from 1 to 9, in a 4-D space that they stretch in their own way."""
    points = rng.normal(size=(stimuli, 4))
    a, b = np.triu_indices(stimuli, 1)
    tables = []
    for subject in range(subjects):
        distances = np.linalg.norm((points[a] - points[b]) * rng.lognormal(0, 0.4, 4), axis=1)
        rating = np.clip(np.round(9 - 1.5 * distances + rng.normal(0, 1.7, len(a))), 1, 9)
        tables.append(pd.DataFrame({"subject": f"sim{subject}", "a": names(stimuli)[a], "b": names(stimuli)[b], "rating": rating}))
    pd.concat(tables).to_csv(file, index=False)
    return file


def odd_ones(file: Path, stimuli: int, trials: int, rng) -> Path:
    points = 2 * rng.normal(size=(stimuli, 4))
    shown = rng.integers(stimuli, size=(2 * trials, 3))
    shown = shown[(shown != np.roll(shown, 1, axis=1)).all(axis=1)][:trials]
    others = np.linalg.norm(points[np.roll(shown, 1, axis=1)] - points[np.roll(shown, 2, axis=1)], axis=2)
    odd = shown[np.arange(trials), np.argmax(rng.gumbel(size=others.shape) - others, axis=1)]
    pd.DataFrame(names(stimuli)[np.column_stack([shown, odd])], columns=["a", "b", "c", "odd"]).to_csv(file, index=False)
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


def whole(job: str, kind: str, file: Path, *options: str, compare: bool = False) -> None:
    out = file.parent / "out"
    cost = roam("scale", file, *options, "--out", out)
    found = pd.read_csv(out / "summary.csv").query("chosen")
    loss = "stress" if kind in ("matrix", "pairs") else "nll"
    note = f"{loss} {found[loss].sum():.3f} in {found.dims.iloc[0]}-D"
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
        whole("--individual, 71 subjects' ratings of 30 stimuli", "pairs", ratings(file, 30, 71, rng), "--individual")
        whole("the same with --dims 1-6", "pairs", file, "--individual", "--dims", "1-6")
        whole("500,000 odd-one-out trials on 300 stimuli", "odd", odd_ones(file, 300, 500_000, rng))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
