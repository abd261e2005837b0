"""roam population beside Stan, and how its cost grows. Usage: population.py [SEED] [DATA]

DATA, a folder that holds the studies zeithamova2006 and bartlema2014, replaces the simulated ones. The baseline needs
cmdstan and cmdstanpy; STAN_PYTHON is the command that starts a Python with them, if this one has not.
"""

import os
import shlex
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from measure import ROOT, measure, roam, show
from scipy.special import expit, ndtr

KEY = ["quantity", "parameter", "condition", "subject"]
SPECS = {"pbi": "pbi", "gcm": "gcm:rule=luce"}


def read(file: Path) -> pd.DataFrame:
    return pd.read_csv(file, dtype=dict.fromkeys(KEY, str)).fillna(dict.fromkeys(KEY, ""))


def simulated(study: Path, model: str, subjects: int, seed: int) -> Path:
    """People drawn from a population, who each judge a grid of 16 stimuli 12 times."""
    rng, grid = np.random.default_rng(seed), np.array([(x, y) for x in range(4) for y in range(4)])
    is_first, x = grid @ [1, 0.6] > 2.4, (grid - grid.mean(0)) / grid.std(0)
    responses = []
    for subject in range(subjects):
        z = rng.normal([0.7, 0.4, 0], [0.5, 0.3 if model == "pbi" else 2, 0.3])
        if model == "pbi":
            p = ndtr(x @ z[:2] - z[2])
        else:
            similarity = np.exp(-np.exp(z[0]) * np.sqrt((x[:, None] - x) ** 2 @ expit([z[1], -z[1]])))
            p = expit(z[2] + np.log(similarity @ is_first / (similarity @ ~is_first)))
        first = rng.binomial(12, p)
        for response, count in ("A", first), ("B", 12 - first):
            responses.append(pd.DataFrame({"subject": f"sim{subject}", "set": "grid", "stimulus": range(16), "response": response, "count": count}))
    study.mkdir()
    stimuli = {"set": "grid", "stimulus": range(16), "category": np.where(is_first, "A", "B"), "x": grid[:, 0], "y": grid[:, 1]}
    pd.DataFrame(stimuli).to_csv(study / "stimuli.csv", index=False)
    pd.concat(responses).assign(simulated="true").to_csv(study / "responses.csv", index=False)
    return study


def sample(study: Path, model: str, sets: str, out: Path):
    where = [word for each in sets.split(",") for word in ("--where", f"set={each}")]
    cost = roam("population", study, "--models", SPECS[model], *where, "--condition", "set", "--out", out)
    table = read(out / "population.csv")
    return cost, table, table[table.quantity.isin(["mean", "sd"])].ess.min()


def against_stan(study: Path, model: str, sets: str, folder: Path) -> None:
    python = shlex.split(os.environ["STAN_PYTHON"]) if "STAN_PYTHON" in os.environ else [sys.executable]
    script, file = ROOT / "bench/baselines/baseline_population.py", folder / f"{model}.csv"
    printed = measure(*python, "-B", script, study, model, sets, file).out.strip().splitlines()[-1]
    show(f"baseline_population.py, {study.name}", printed)
    cost, ours, ess = sample(study, model, sets, folder / f"{model} ours")
    both = read(file).merge(ours, on=KEY, suffixes=("_stan", ""), validate="one_to_one")
    gap = (both.estimate - both.estimate_stan).abs() / both.posterior_sd_stan
    people = both.quantity == "subject"
    width = (both.posterior_sd / both.posterior_sd_stan - 1).abs()[~people].max()
    rate = ess / cost.cpu
    show(f"population, {study.name}", cost, f"least ESS {ess:.0f}, {rate:.0f} a CPU second, {rate / float(printed.split()[-1]):.1f}x")
    show("  worst gap, in Stan's posterior SDs", f"population {gap[~people].max():.2f}, subjects {gap[people].max():.2f}; SDs {width:.0%}")


def main(seed: int, data: Path | None) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        roam("--version")
        if data is None:
            against_stan(simulated(folder / "boundaries", "pbi", 90, seed), "pbi", "grid", folder)
            against_stan(simulated(folder / "exemplars", "gcm", 30, seed), "gcm", "grid", folder)
        else:
            against_stan(data / "zeithamova2006", "pbi", "UDnone,UDload", folder)
            against_stan(data / "bartlema2014", "gcm", "diagonal", folder)
        for subjects in 100, 1000:
            cost, _, ess = sample(simulated(folder / str(subjects), "pbi", subjects, seed), "pbi", "grid", folder / f"{subjects} ours")
            show(f"population, pbi, {subjects} simulated subjects", cost, f"least ESS {ess:.0f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1, Path(sys.argv[2]) if len(sys.argv) > 2 else None)
