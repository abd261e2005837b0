"""Reading 1 and 10 million simulated trial rows, as a study and as a trial file. Usage: reading.py [SEED]"""

import random
import sys
import tempfile
from pathlib import Path

from measure import roam, show

STIMULI = 200
TRIALS_EACH = 1000
DISTINCT_SESSIONS = 50


def write(folder: Path, rows: int, rng: random.Random) -> None:
    points = [f"{'AB'[i % 2]},{rng.gauss(0, 1):.4f},{rng.gauss(0, 1):.4f}" for i in range(STIMULI)]
    (folder / "stimuli.csv").write_text("stimulus,category,x,y\n" + "".join(f"f{i},{p}\n" for i, p in enumerate(points)))
    sessions = [
        [(trial, rng.randrange(STIMULI), rng.choice("AB"), rng.randrange(300, 2000)) for trial in range(TRIALS_EACH)]
        for _ in range(DISTINCT_SESSIONS)
    ]
    for name, columns, stimulus in [("responses", "stimulus", "f{}".format), ("trials", "category,x,y", points.__getitem__)]:
        texts = ["".join(f"@,{t},{stimulus(s)},{r},{rt}\n" for t, s, r, rt in session) for session in sessions]
        with open(folder / f"{name}.csv", "w") as out:
            out.write(f"subject,trial,{columns},response,rt_ms\n")
            for subject in range(rows // TRIALS_EACH):
                out.write(rng.choice(texts).replace("@", f"sim{subject}"))


def main(seed: int) -> None:
    roam("--version")
    for millions in (1, 10):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            write(folder, millions * 1_000_000, random.Random(seed))
            show(f"check, a study of {millions} million rows", roam("check", folder))
            show(f"check, a trial file of {millions} million rows", roam("check", folder / "trials.csv", "--features", "x,y"))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
