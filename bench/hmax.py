"""Drawing faces and running HMAX on them, beside baseline_hmax.py. Usage: hmax.py [SEED]"""

import random
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from measure import baseline, library, roam, show

RANGES = {"EH": (0.3, 0.6), "ES": (0.4, 0.8), "NL": (0.3, 0.6), "MH": (-0.85, -0.5)}
SMALL, LARGE = 1000, 10_000


def draw_faces(folder: Path, count: int, rng: random.Random) -> None:
    rows = [[f"f{i}", *(f"{rng.uniform(*ends):.4f}" for ends in RANGES.values())] for i in range(count)]
    table = folder.with_suffix(".csv")
    table.write_text("".join(",".join(row) + "\n" for row in [["stimulus", *RANGES], *rows]))
    show(f"stimuli, {count:,} faces as PNG", roam("stimuli", table, "--kind", "brunswik", "--format", "png", "--out", folder))


def draw_noise(folder: Path, seed: int) -> None:
    """Roam skips the black columns beside a drawing. Noise has none, so it shows the cost of a photograph."""
    folder.mkdir()
    for i, pixels in enumerate(np.random.default_rng(seed).integers(0, 256, (SMALL, 128, 128), np.uint8)):
        Image.fromarray(pixels).save(folder / f"n{i}.png")


def kernel(preset: str, name: str, images: Path) -> float:
    """Returns the baseline's milliseconds an image."""
    theirs = float(baseline("baseline_hmax.py", preset, images).out)
    ours = float(library("HmaxKernel.java", preset, images).out)
    show(f"HMAX {preset}, warm, one core, {name}", f"{ours:7.3f} ms an image", f"baseline {theirs:.3f} ms: {theirs / ours:.1f}x")
    return theirs


def main(seed: int) -> None:
    roam("--version")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for count in (SMALL, LARGE):
            draw_faces(folder / f"faces{count}", count, random.Random(seed))
        draw_noise(folder / "noise", seed)
        for preset in ("peters", "standard"):
            kernel(preset, "noise", folder / "noise")
            theirs = kernel(preset, "faces", folder / f"faces{SMALL}" / "images")
            for count in (SMALL, LARGE):
                cost = roam("hmax", folder / f"faces{count}", "--preset", preset, "--out", folder / f"{preset}{count}")
                show(f"hmax {preset}, {count:,} faces", cost, f"the baseline's kernel alone {theirs * count / 1000:.2f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
