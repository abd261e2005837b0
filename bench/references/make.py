"""Makes the simulated references that the tests read. Their README.md says what each file holds.

    make.py hmax            the images and their vectors
    make.py studies         the studies, and the nll at given parameters
    make.py optima ROAM     the best known optima; ROAM is a roam command, whose long searches add to Python's
"""

import subprocess
import sys
import tempfile
import zlib
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "bench/baselines"))

import search  # Before NumPy, since it limits NumPy to one thread.

import hmax_reference
import numpy as np
import pandas as pd
import reference
from formulas import Model

OUT = ROOT / "roam-core/src/test/resources/simulated"
OBSERVERS = ("gcm", "wpm", "pbi", "spc2")
TRIALS, ACCURACY = 10, 0.85
LONG_SEARCH_SEEDS = (1, 2)
ANY_CATEGORIES = "guess pbi wcvm wfcvm gcm adm wpsm wpm rxm1 rxm2 spc2"
VARIANTS = "qbi conjunctive gcm:c=2 gcm:lapse=free wpm:rule=luce gcm:rule=luce:p=2 gcm:rule=luce:r=1:gamma=free"


@dataclass
class Design:
    categories: str
    features: int
    exemplars: int  # in each category
    transfer: int
    step: float  # Features are rounded to this, so that values recur and cue validity has something to count.
    models: str


DESIGNS = {
    "two-features": Design("AB", 2, 6, 10, 0.5, f"{ANY_CATEGORIES} {VARIANTS} rxm3 spc3 rxm1:decay=exponential"),
    "four-features": Design("AB", 4, 10, 30, 0.5, f"{ANY_CATEGORIES} {VARIANTS} rxm3 spc3 spc5"),
    "eight-features": Design("AB", 8, 10, 20, 1, f"{ANY_CATEGORIES} spc3"),
    "three-categories": Design("ABC", 3, 5, 15, 0.5, f"{ANY_CATEGORIES} qbi gcm:gamma=free"),
}


def stream(*purpose: str) -> np.random.Generator:
    return np.random.default_rng(zlib.crc32(" ".join(purpose).encode()))


def stimuli(name: str, design: Design) -> pd.DataFrame:
    """Normal clouds whose means are 2.5 standard deviations apart, and transfer items between and around them."""
    rng, count = stream(name), len(design.categories)
    means = np.linalg.qr(rng.normal(size=(design.features, count)))[0].T * 2.5 / np.sqrt(2)
    training = rng.normal(np.repeat(means, design.exemplars, 0))
    transfer = rng.normal(means.mean(0), 1.3, (design.transfer, design.features))
    points = np.round(np.vstack([training, transfer]) / design.step) * design.step + 0.0
    table = pd.DataFrame(points, columns=[f"f{j + 1}" for j in range(design.features)])
    table.insert(0, "category", [*np.repeat(list(design.categories), design.exemplars), *[""] * design.transfer])
    table.insert(0, "stimulus", [f"s{i + 1:02}" for i in range(len(table))])
    return table


def observe(name: str, table: pd.DataFrame, spec: str) -> pd.DataFrame:
    """The counts of an observer whose parameters, of many drawn, come nearest to the accuracy on training items."""
    rng, features, categories = stream(name, spec), list(table.columns[2:]), sorted(set(table.category) - {""})
    is_right = table.category.to_numpy(str)[:, None] == np.array(categories)
    x = table[features].to_numpy()
    model = Model(reference.Unit("", "", features, categories, [x[rows] for rows in is_right.T], x, 0 * is_right), spec)
    gain = 5 if model.is_boundary else 1
    drawn = ({key: gain * value for key, value in search.draw(model, rng, {})[0].items()} for _ in range(1000))
    p = min((np.exp(model.log_probabilities(each)) for each in drawn), key=lambda p: abs(p[is_right].mean() - ACCURACY))
    counts = pd.DataFrame(rng.multinomial(TRIALS, p), table.stimulus, pd.Index(categories, name="response"))
    rows = counts.stack().reset_index(name="count").query("count > 0")
    rows.insert(0, "subject", f"simulated-{spec}")
    return rows


def make_studies() -> None:
    for name, design in DESIGNS.items():
        folder, table, rows = OUT / name, stimuli(name, design), []
        folder.mkdir(parents=True, exist_ok=True)
        table.to_csv(folder / "stimuli.csv", index=False, float_format="%g")
        pd.concat(observe(name, table, spec) for spec in OBSERVERS).to_csv(folder / "responses.csv", index=False)
        unit = reference.read_study(folder)[0]
        for spec in design.models.split():
            model, rng = Model(unit, spec), stream(name, spec, "given")
            p = search.draw(model, rng, rng.choice(search.forms(model)))[0]
            p = {key: round(float(value), 3) for key, value in p.items()}
            for prefix in ("alpha.", "beta."):
                if keys := [key for key in p if key.startswith(prefix)]:
                    largest = max(keys, key=p.get)
                    p[largest] = round(p[largest] + 1 - sum(p[key] for key in keys), 3)
            rows.append((unit.subject, spec, f"{model.nll(p):.9f}", " ".join(f"{k}={v:g}" for k, v in p.items())))
        given = pd.DataFrame(rows, columns=["subject", "model", "nll", "parameters"])
        given.to_csv(folder / "given-parameters.csv", index=False)


def long_searches(roam: str, name: str) -> pd.DataFrame:
    tables = []
    for seed in LONG_SEARCH_SEEDS:
        with tempfile.TemporaryDirectory() as out:
            options = f"--models {','.join(DESIGNS[name].models.split())} --effort thorough --seed {seed} --no-report"
            subprocess.run([roam, "fit", OUT / name, *options.split(), "--out", out], check=True, stdout=subprocess.PIPE)
            tables.append(pd.read_csv(f"{out}/parameters.csv", float_precision="round_trip").assign(seed=seed))
    return pd.concat(tables)


def checked_nll(model: Model, p: dict[str, float]) -> float:
    """Whoever found an optimum, its nll and its constraints are worked out here."""
    if broken := reference.broken_constraint(model.unit, model.name, p):
        raise ValueError(f"{model.spec} on {model.unit.subject}: {broken}")
    return model.nll(p)


def make_optima(roam: str) -> None:
    for name, design in DESIGNS.items():
        found, rows = long_searches(roam, name), []
        for unit in reference.read_study(OUT / name):
            for spec in design.models.split():
                model = Model(unit, spec)
                python = checked_nll(model, search.optimum(model, stream(name, unit.subject, spec)))
                runs = found[(found.subject == unit.subject) & (found.model == spec)].groupby("seed")
                thorough = min(checked_nll(model, dict(zip(run.parameter, run.value))) for _, run in runs)
                rows.append((unit.subject, spec, python, thorough))
        best = pd.DataFrame(rows, columns=["subject", "model", "python", "thorough"])
        best.to_csv(OUT / name / "best-known.csv", index=False, float_format="%.4f")


def make_hmax() -> None:
    """Images are kept as rows of grey levels, so that they can be read, and no decoder stands between."""
    row, column = np.mgrid[:44, :56]
    ring = np.abs(np.hypot((row - 20) / 1.2, column - 30) - 12) < 1.2
    slash = (np.abs(row + column - 48) < 2) & (column < 34)
    shaded = 40 + 2 * column[:37, :33] + row[:37, :33] + stream("noise").integers(0, 100, (37, 33))
    images, folder = {"drawing": np.maximum(255 * ring, 140 * slash), "noise": shaded}, OUT / "hmax"
    folder.mkdir(parents=True, exist_ok=True)
    for name, image in images.items():
        np.savetxt(folder / f"{name}.txt", image, "%3d")
    for preset in hmax_reference.PRESETS:
        vectors = pd.DataFrame({name: hmax_reference.c2(image / 255, preset) for name, image in images.items()})
        vectors.to_csv(folder / f"c2-{preset}.csv", index=False, float_format="%.8f")


if __name__ == "__main__":
    jobs = {"hmax": make_hmax, "studies": make_studies, "optima": make_optima}
    if len(sys.argv) < 2 or sys.argv[1] not in jobs:
        sys.exit(__doc__)
    jobs[sys.argv[1]](*sys.argv[2:])
