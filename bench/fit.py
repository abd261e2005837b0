"""Fitting and its checks, beside baseline.py, on simulated studies. Usage: fit.py [SEED] [STUDY]

STUDY replaces the simulated Experiment 2 in the comparison with the baseline.
"""

import csv
import os
import random
import sys
import tempfile
from pathlib import Path

from measure import baseline, library, roam, show

SMALL = "gcm,adm,wpsm,wpm,wcvm,wfcvm,pbi,qbi,rxm1,rxm2,rxm3,spc1,spc2,spc3"
LARGE = "rxm5,rxm7,rxm10,spc5,spc7,spc10"
USUAL = "gcm,wpsm,pbi,rxm1,rxm2,spc2"


def nll(results: Path) -> dict[tuple[str, str], float]:
    with open(results / "fits.csv") as file:
        return {(row["subject"], row["model"]): float(row["nll"]) for row in csv.DictReader(file)}


def against_baseline(name: str, study: Path, models: str, folder: Path, searches: list[list[str]]) -> None:
    seconds = float(baseline("baseline.py", study, models, folder / "theirs").out)
    theirs = nll(folder / "theirs")
    show(f"baseline.py, {name}", f"{seconds:7.2f} s CPU, fitting alone")
    for options in searches:
        cost = roam("fit", study, "--models", models, "--out", folder / "ours", *options)
        ours = nll(folder / "ours")
        rich = [key for key in ours if key[1][:3] in ("rxm", "spc") and key[1][3:] != "1"]
        gain = sum(theirs[key] - ours[key] for key in rich) / len(rich)
        show(f"fit, {name} {' '.join(options)}", cost, f"{seconds / cost.wall:.1f}x; nll lower by {gain:.2f} for M > 1")


def simulate(folder: Path, seed: int, subjects=12, stimuli=80, features=4, categories=2, model="gcm") -> Path:
    """A quarter of the stimuli are trained, around a random centre for each category."""
    rng = random.Random(seed)
    centres = [[rng.gauss(0, 2.5 / features**0.5) for _ in range(features)] for _ in range(categories)]
    rows = [["stimulus", "category", *(f"f{j}" for j in range(features))]]
    for i in range(stimuli):
        label = f"C{i % categories}" if i < max(stimuli // 4, 3 * categories) else ""
        rows.append([f"s{i}", label, *(rng.gauss(x, 1) for x in centres[i % categories])])
    folder.mkdir()
    with open(folder / "design.csv", "w", newline="") as file:
        csv.writer(file).writerows(rows)
    roam("simulate", folder / "design.csv", "--model", model, "--subjects", subjects, "--seed", seed, "--out", folder / "study")
    return folder / "study"


def main(seed: int, given: Path | None) -> None:
    roam("--version")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        out = ("--out", folder / "ours")
        show("--help", roam("--help"))
        show("fit --help", roam("fit", "--help"))
        show("simulate, Experiment 2", roam("simulate", "experiment2", "--model", "gcm", "--subjects", 1, "--seed", seed, "--out", folder / "faces"))
        faces = given or folder / "faces"
        against_baseline("14 models, M <= 3", faces, SMALL, folder, [[], ["--no-report"], ["--effort", "thorough"], ["--search", "anneal"]])
        show("the same through the library, warm", f"{float(library('Fitting.java', faces, SMALL, os.cpu_count(), 3).out):7.2f} s wall")
        show("ms a fit, warm, one core", library("EveryFamily.java", faces).out)
        show("predict, from those fits", roam("predict", folder / "ours", "--stimuli", faces, "--out", folder / "predicted"))
        against_baseline("M = 5, 7, 10", faces, LARGE, folder, [[]])

        show("fit, 2 subjects, 34 stimuli", roam("fit", simulate(folder / "tiny", seed, subjects=2, stimuli=34), *out))
        luce = simulate(folder / "luce", seed, subjects=200, stimuli=16, features=2, model="gcm:rule=luce:p=2")
        show("one Luce gcm fit, 16 stimuli, warm, one core", f"{float(library('Fitting.java', luce, 'gcm:rule=luce:p=2', 1, 20).out) * 1e3 / 200:7.2f} ms")
        rocks = simulate(folder / "rocks", seed, subjects=125, stimuli=40, features=8, categories=10)
        show("fit, 125 subjects, 10 categories, gcm wpsm rxm1", roam("fit", rocks, "--models", "gcm,wpsm,rxm1", *out))

        for size in ({}, {"subjects": 120}, {"stimuli": 800}, {"features": 40}):
            label = ", ".join(f"{count} {what}" for what, count in size.items()) or "12 subjects, 80 stimuli, 4 features"
            show(f"fit, six models, {label}", roam("fit", simulate(folder / label, seed, **size), "--models", USUAL, *out))
        show("fit, rxm30 and spc30, 2 subjects", roam("fit", simulate(folder / "many", seed, subjects=2), "--models", "rxm30,spc30", *out))

        four = ("--models", "gcm,wpsm,pbi,rxm1")
        show("fit --cross-validate 5, four models", roam("fit", faces, *four, "--cross-validate", 5, *out))
        show("fit --bootstrap 200, gcm and pbi", roam("fit", faces, "--models", "gcm,pbi", "--bootstrap", 200, *out))
        show("recover, four models, 3,200 fits", roam("recover", "experiment2", "--set", "rot15", *four, "--simulations", 200, "--seed", seed, "--out", folder / "recovered"))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1, Path(sys.argv[2]) if len(sys.argv) > 2 else None)
