"""Writes this folder's simulated trial files again. Usage: python3 make.py"""

import random
from pathlib import Path

TRIALS = 240
NEVER = TRIALS + 1
# The trial at which each observer gives up a rule on size for the diagonal boundary.
SWITCHES = [61, 61, 61, 121, 121, 121, 121, 181, 181, 181, NEVER, NEVER]

rng = random.Random(1)


def session(switch: int) -> list[str]:
    rows = []
    for trial, category in enumerate(rng.sample([1, 2] * (TRIALS // 2), TRIALS), start=1):
        along, across = rng.gauss(0, 14), rng.gauss(8 if category == 2 else -8, 3)
        size, angle = round(50 + along + across, 1), round(50 + along - across, 1)
        evidence = size - 50 if trial < switch else (size - angle) / 2
        response = 2 if evidence + rng.gauss(0, 5) > 0 else 1
        rows.append(f"{trial} {category} {size} {angle} {response} 1\n")
    return rows


files = ["".join(session(switch)) for switch in SWITCHES]
files += ["", session(NEVER)[0]]
for number, text in enumerate(files, start=1):
    Path(__file__).with_name(f"sim{number:02}.txt").write_text(text)
