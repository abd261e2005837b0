"""Reading 1 and 10 million simulated trial rows, as a study and as a trial file; a folder of 1,000 files with
no header, and its zip file; and a table of 8,192 features. Usage: reading.py [SEED]"""

import random
import shutil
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


def write_raw_files(folder: Path, rng: random.Random, share_stimuli: bool) -> None:
    """1,000 subjects of 400 trials, who all see the same stimuli, or else each their own."""

    def draw() -> list[str]:
        return [f"{i % 2 + 1} {rng.gauss(i % 2, 1):.4f} {rng.gauss(-(i % 2), 1):.4f}" for i in range(400)]

    folder.mkdir()
    shared = draw()
    for subject in range(1000):
        stimuli = rng.sample(shared if share_stimuli else draw(), len(shared))
        rows = (f"{t // 80 + 1} {t + 1} {s} {rng.choice('12')} {rng.random():.3f}\n" for t, s in enumerate(stimuli))
        (folder / f"sim{subject}.txt").write_text("".join(rows))


def raw_files(folder: Path, rng: random.Random) -> None:
    options = ["--names", "block,trial,category,x,y,response,rt", "--features", "x,y"]
    for name, share_stimuli in [("the same stimuli", True), ("400,000 stimuli", False)]:
        write_raw_files(folder / name, rng, share_stimuli)
        show(f"check, 1,000 headerless files, {name}", roam("check", folder / name, *options))
    packed = shutil.make_archive(str(folder / "raw"), "zip", folder / "the same stimuli")
    show("check, the first of those as a zip file", roam("check", packed, *options))


def wide_tables(folder: Path, rng: random.Random) -> None:
    for features in (2048, 8192):
        with open(folder / "wide.csv", "w") as out:
            out.write("category,response," + ",".join(f"unit{i}" for i in range(features)) + "\n")
            for trial in range(200):
                out.write(f"{trial % 2},{rng.choice('01')}," + ",".join(f"{rng.random():.5f}" for _ in range(features)) + "\n")
        show(f"check, 200 trials of {features:,} features", roam("check", folder / "wide.csv", "--features", "unit*"))


def main(seed: int) -> None:
    roam("--version")
    with tempfile.TemporaryDirectory() as name:
        raw_files(Path(name), random.Random(seed))
        wide_tables(Path(name), random.Random(seed))
    for millions in (1, 10):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            write(folder, millions * 1_000_000, random.Random(seed))
            show(f"check, a study of {millions} million rows", roam("check", folder))
            show(f"check, a trial file of {millions} million rows", roam("check", folder / "trials.csv", "--features", "x,y"))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
