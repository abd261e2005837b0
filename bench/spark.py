"""Times a recovery study of two minutes or more here and on Spark, and the fits from which its cost is projected.

    spark.py [SEED]
"""

import filecmp
import math
import os
import sys
import tempfile
from pathlib import Path

from measure import ROOT, measure, roam, show

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
SECONDS = 130
SIMPLE = "gcm,wpsm,pbi,wcvm"
SMALL = SIMPLE + ",rxm1,rxm2,rxm3,spc2,spc3"
LARGE = SMALL + ",rxm5,rxm7,rxm10,spc5,spc7,spc10"


def main(seed: int, folder: Path) -> None:
    def recover(out: str, models: str, simulations: int, *more):
        words = ["--models", models, "--simulations", simulations, "--seed", seed, "--out", folder / out, *more]
        cost = roam("recover", "experiment2", *words, env={"ROAM_JAVA_OPTS": "-Xmx512m"})
        return cost, simulations * len(models.split(",")) ** 2

    measure(ROOT / "scripts/build", "spark")
    per_fit = {}
    for name, models, simulations in [("simple", SIMPLE, 300), ("M <= 3", SMALL, 12), ("M <= 10", LARGE, 1)]:
        cost, fits = recover("sample", models, simulations)
        per_fit[models] = cost.cpu / fits
        note = f"{1000 * per_fit[models]:.2f} ms of CPU a fit; a million: {1e6 * per_fit[models] / 3600:.2f} core-hours"
        show(f"recover, {fits:,} fits, {name}, 512 MB heap", cost, note)

    # The samples include Java's warm-up, so a long run's fits are somewhat quicker.
    simulations = math.ceil(1.25 * SECONDS * CORES / per_fit[SMALL] / len(SMALL.split(",")) ** 2)
    here, fits = recover("here", SMALL, simulations)
    show(f"recover, {fits:,} fits, {CORES} threads", here)
    spark, _ = recover("spark", SMALL, simulations, "--spark", f"local[{CORES}]")
    ratios = f"{spark.wall / here.wall:.2f}x the wall time, {spark.cpu / here.cpu:.2f}x the CPU"
    show(f"recover, {fits:,} fits, Spark local[{CORES}]", spark, ratios)
    for table in (folder / "here").glob("*.csv"):
        if not filecmp.cmp(table, folder / "spark" / table.name, shallow=False):
            sys.exit(f"{table.name} differs on Spark")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if len(sys.argv) > 1 else 1, Path(scratch))
