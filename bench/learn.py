"""roam learn beside baseline_learn.py, on simulated studies. Usage: learn.py [SEED] [STUDY]

STUDY, a folder whose responses have the columns subject, set and trial, replaces the simulated Shepard types. The
baseline fits every tenth subject, and its time is scaled up by the number of trials.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from measure import ROOT, baseline, roam, show

MODELS = "delta,alcove,sustain,rxl1,rxl2,recency"
KEY = ["subject", "set", "model"]


def read(file: Path) -> pd.DataFrame:
    return pd.read_csv(file, dtype={"subject": str, "set": str}, keep_default_na=False)


def against_baseline(name: str, study: Path, folder: Path) -> None:
    responses, tenth = read(study / "responses.csv"), folder / f"{name} tenth"
    chosen = responses[responses.subject.isin(responses.subject.unique()[::10])]
    tenth.mkdir()
    chosen.to_csv(tenth / "responses.csv", index=False)
    (tenth / "stimuli.csv").write_bytes((study / "stimuli.csv").read_bytes())
    seconds = float(baseline("baseline_learn.py", tenth, MODELS, tenth / "theirs").out.split()[-1])
    seconds *= len(responses) / len(chosen)
    show(f"baseline_learn.py, {name}", f"{seconds:7.2f} s CPU, fitting alone")
    cost = roam("learn", study, "--out", tenth / "ours")
    both = read(tenth / "ours/fits.csv").merge(read(tenth / "theirs/fits.csv"), on=KEY, suffixes=("", "_theirs"))
    gains = (both.nll - both.nll_theirs).groupby(both.model, sort=False).mean()
    show(f"learn, {name}", cost, f"{seconds / cost.wall:.1f}x; nll " + ", ".join(f"{m} {g:+.2f}" for m, g in gains.items()))


def ever_new(study: Path, seed: int, subjects: int = 10, trials: int = 900) -> Path:
    """Two overlapping clouds, with a new stimulus on every trial. Each observer slowly finds a noisy boundary."""
    rng, labels, responses = np.random.default_rng(seed), np.array(["A", "B"]), []
    direction = rng.normal(size=2)
    direction /= np.linalg.norm(direction)
    category = rng.integers(2, size=trials)
    x = rng.normal(size=(trials, 2)) + np.outer(2 * category - 1, direction)
    stimuli = pd.DataFrame({"set": "clouds", "stimulus": range(trials), "category": labels[category], "x": x[:, 0], "y": x[:, 1]})
    for subject in range(subjects):
        order, skill = rng.permutation(trials), np.minimum(1, np.arange(trials) / rng.uniform(50, 400))
        chosen = labels[(x[order] @ direction * skill + 0.7 * rng.normal(size=trials) > 0).astype(int)]
        responses.append(
            pd.DataFrame({"subject": f"sim{subject}", "set": "clouds", "trial": range(1, trials + 1), "stimulus": order, "response": chosen})
        )
    study.mkdir()
    stimuli.to_csv(study / "stimuli.csv", index=False)
    pd.concat(responses).assign(simulated="true").to_csv(study / "responses.csv", index=False)
    return study


def main(seed: int, study: Path | None) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        roam("--version")
        if study is None:
            study = folder / "shepard"
            blocks = ["--blocks", 8, "--block-trials", 16, "--trials", 0]
            roam("simulate", ROOT / "examples/shepard/stimuli.csv", "--model", "sustain", "--subjects", 50, *blocks, "--seed", seed, "--out", study)
        against_baseline(study.name, study, folder)
        against_baseline("900 new stimuli", ever_new(folder / "new", seed), folder)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1, Path(sys.argv[2]) if len(sys.argv) > 2 else None)
