# The script in the manual of 0.1.0, which must keep working. Never edit it.
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd


def roam(*words):
    subprocess.run([shutil.which("roam") or "roam", *map(str, words)], check=True)


def read_roam(file):
    ids = dict.fromkeys(["subject", "set", "stimulus", "category"], str)
    return pd.read_csv(file, converters=ids, float_precision="round_trip")


rng = np.random.default_rng(1)
trials = pd.DataFrame({"subject": np.repeat(["01", "02", "03"], 200), "simulated": True})
trials[["length", "angle"]] = rng.normal(size=(len(trials), 2))
evidence = trials.length + trials.angle
trials["category"] = np.where(evidence > 0, "B", "A")
trials["response"] = np.where(evidence + rng.normal(size=len(trials)) > 0, "B", "A")
trials.to_csv("python-trials.csv", index=False)

out = Path("python-results")
roam("fit", "python-trials.csv", "--features", "length,angle", "--models", "gcm,pbi", "--out", out)

fits = read_roam(out / "fits.csv")
print(fits.pivot(index="subject", columns="model", values="aic"))
assert set(fits.subject) == set(trials.subject) and (fits.trials == 200).all()
