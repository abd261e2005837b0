"""What the reports cost, a fit of very many subjects, and the whole paper. Usage: reports.py [SEED]"""

import sys
import tempfile
from pathlib import Path

from fit import simulate
from measure import ROOT, roam, show


def main(seed: int, folder: Path) -> None:
    roam("--version")
    out = ("--out", folder / "out")
    crowd = simulate(folder / "crowd", seed, subjects=500)
    for name, words in (("the example", [ROOT / "examples/experiment2"]), ("500 subjects", [crowd, "--models", "gcm,wpsm,pbi,rxm1"])):
        without = roam("fit", *words, *out, "--no-report")
        cost = roam("fit", *words, *out)
        size = (folder / "out/report.html").stat().st_size / 1e6
        show(f"fit, {name}", cost, f"the report adds {cost.wall - without.wall:.2f} s, and is {size:.1f} MB")
    many = simulate(folder / "many", seed, subjects=25_000, stimuli=12, features=2, model="pbi")
    cost = roam("fit", many, "--models", "guess,pbi,qbi,adm", *out, env={"ROAM_JAVA_OPTS": "-Xmx512m"})
    show("fit, 100,000 fits of 25,000 subjects, 512 MB heap", cost)
    show("reproduce", roam("reproduce", "--seed", seed, "--out", folder / "paper"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if len(sys.argv) > 1 else 1, Path(scratch))
