"""Many simulated participants at once against `roam serve` on loopback: latency, memory, and whether every trial is stored.
One crowd rates pairs. Another learns categories with a new grating on each trial, and fetches each block's drawings.

Usage: python3 bench/serve.py [SEED] [PARTICIPANTS] [SECONDS]
"""

import asyncio
import csv
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

from measure import ROOT, Cost, roam, show

TRIAL_SECONDS = 0.4  # ten times the real pace
ARRIVAL_SECONDS = 5  # everyone enrols within this time
BLOCK_TRIALS = 50
GRATINGS = f'stimuli = "information-integration"\nblock_trials = {BLOCK_TRIALS}\nblocks = 24\n'


class Participant:
    """What a page sends, on one kept connection. It speaks HTTP itself, to leave the cores to the server."""

    def __init__(self, link: str, subject: str, seed: int, responses: list[int]):
        self.address = urlsplit(link)
        self.subject = subject
        self.random = random.Random(f"{seed} {subject}")
        self.token = f"{self.random.getrandbits(128):032x}"
        self.responses = responses
        self.given = []
        self.latencies = []
        self.block_latencies = []

    async def ask(self, method: str, path: str, body: dict | None = None) -> bytes:
        content = json.dumps(body) if body else ""
        self.writer.write(
            f"{method} {self.address.path}{path} HTTP/1.0\r\nHost: {self.address.netloc}\r\nConnection: keep-alive\r\n"
            f"Authorization: Bearer {self.token}\r\nContent-Length: {len(content)}\r\n\r\n{content}".encode()
        )
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode().lower()
        if head.split()[1] != "200":
            raise RuntimeError(head)
        if "content-length:" in head:
            return await self.reader.readexactly(int(head.split("content-length:")[1].split()[0]))
        reply = await self.reader.read()  # a long reply ends with its connection
        await self.connect()
        return reply

    async def connect(self) -> None:
        self.reader, self.writer = await asyncio.open_connection(self.address.hostname, self.address.port)

    async def take_part(self, trials: int, has_blocks: bool) -> None:
        await asyncio.sleep(self.random.uniform(0, ARRIVAL_SECONDS))
        await self.connect()
        await self.ask("PUT", "session", {"subject": self.subject, "set": ""})
        began = time.perf_counter()
        for number in range(1, trials + 1):
            due = began + number * TRIAL_SECONDS
            await asyncio.sleep(due - time.perf_counter())
            self.given.append(self.random.choice(self.responses))
            trial = dict(number=number, response=self.given[-1], rtMs=90.0, displayMs=200.0, focusLost=False, shown=0)
            await self.ask("POST", "trials", {"trials": [trial | dict(input="key", sizePx=280)]})
            # Timed from when the trial was due, so that a stall counts against every trial that it held up.
            self.latencies.append(1000 * (time.perf_counter() - due))
            if has_blocks and number % BLOCK_TRIALS == 0:
                asked = time.perf_counter()
                if (await self.ask("GET", "session")).count(b"<svg") != BLOCK_TRIALS:
                    raise RuntimeError("a block came without its drawings")
                self.block_latencies.append(1000 * (time.perf_counter() - asked))
        self.writer.close()


async def crowd(participants: list[Participant], trials: int, has_blocks: bool) -> None:
    everyone = asyncio.gather(*(each.take_part(trials, has_blocks) for each in participants))
    await asyncio.wait_for(everyone, 2 * trials * TRIAL_SECONDS + 60)


def spread(latencies: list[float]) -> str:
    centiles = statistics.quantiles(latencies, n=100)
    return f"median {centiles[49]:.1f} ms, p99 {centiles[98]:.1f} ms"


def run(folder: Path, has_blocks: bool, seed: int, count: int, seconds: int) -> None:
    if has_blocks:
        (folder / "gratings.toml").write_text(GRATINGS)
        name, design, table, column, cells = "gratings", [folder / "gratings.toml"], "responses.csv", "response", {0: "A", 1: "B"}
    else:
        name, design, table, column = "pairs", ["experiment1", "--task", "pairs"], "pairs.csv", "rating"
        cells = {rating: str(rating) for rating in range(1, 10)}
    database = folder / "simulated.db"
    server = subprocess.Popen([ROOT / "roam", "serve", *design, "--port", "0", "--db", database], stdout=subprocess.PIPE, text=True)
    try:
        link = server.stdout.readline().strip()
        participants = [Participant(link, f"simulated-{number}", seed, list(cells)) for number in range(count)]
        began = time.perf_counter()
        asyncio.run(crowd(participants, min(1199, round(seconds / TRIAL_SECONDS)), has_blocks))
    finally:
        server.kill()  # whatever was acknowledged must survive this
        usage = os.wait4(server.pid, 0)[2]
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    cost = Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, peak, "")
    export = roam("export", database, "--out", folder / "study")
    with open(folder / "study" / table) as rows:
        stored = [(row["subject"], row[column]) for row in csv.DictReader(rows)]
    if stored != [(each.subject, cells[response]) for each in participants for response in each.given]:
        sys.exit("the export differs from what was sent")
    result = "a trial: " + spread([ms for each in participants for ms in each.latencies])
    if blocks := [ms for each in participants for ms in each.block_latencies]:
        result += "; the next block: " + spread(blocks)
    show(f"serve {name}: {count} participants, ten times the pace", cost, result)
    show(f"export {name}: {len(stored):,} trials", export, "all stored, once each")


def main(seed: int = 1, count: int = 500, seconds: int = 60) -> None:
    for has_blocks in (False, True):
        with tempfile.TemporaryDirectory() as folder:
            run(Path(folder), has_blocks, seed, count, seconds)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
