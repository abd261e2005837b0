"""Many simulated participants at once against `roam serve` on loopback: latency, memory, and whether every trial is stored.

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


class Participant:
    """What a page sends, on one kept connection. It speaks HTTP itself, to leave the cores to the server."""

    def __init__(self, link: str, subject: str, seed: int):
        self.address = urlsplit(link)
        self.subject = subject
        self.random = random.Random(f"{seed} {subject}")
        self.token = f"{self.random.getrandbits(128):032x}"
        self.ratings = []
        self.latencies = []

    async def ask(self, method: str, path: str, body: dict) -> bytes:
        content = json.dumps(body)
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

    async def take_part(self, trials: int) -> None:
        await asyncio.sleep(self.random.uniform(0, ARRIVAL_SECONDS))
        await self.connect()
        await self.ask("PUT", "session", {"subject": self.subject, "set": ""})
        began = time.perf_counter()
        for number in range(1, trials + 1):
            due = began + number * TRIAL_SECONDS
            await asyncio.sleep(due - time.perf_counter())
            self.ratings.append(self.random.randint(1, 9))
            trial = dict(number=number, response=self.ratings[-1], rtMs=90.0, displayMs=200.0, focusLost=False, shown=0)
            await self.ask("POST", "trials", {"trials": [trial]})
            # Timed from when the trial was due, so that a stall counts against every trial that it held up.
            self.latencies.append(1000 * (time.perf_counter() - due))
        self.writer.close()


async def crowd(participants: list[Participant], trials: int) -> None:
    everyone = asyncio.gather(*(each.take_part(trials) for each in participants))
    await asyncio.wait_for(everyone, 2 * trials * TRIAL_SECONDS + 60)


def main(seed: int = 1, count: int = 500, seconds: int = 60) -> None:
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "simulated.db")
        command = [ROOT / "roam", "serve", "experiment1", "--task", "pairs", "--port", "0", "--db", database]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        try:
            link = server.stdout.readline().strip()
            participants = [Participant(link, f"simulated-{number}", seed) for number in range(count)]
            began = time.perf_counter()
            asyncio.run(crowd(participants, min(1200, round(seconds / TRIAL_SECONDS))))
        finally:
            server.kill()  # whatever was acknowledged must survive this
            usage = os.wait4(server.pid, 0)[2]
        peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        cost = Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, peak, "")
        export = roam("export", database, "--out", Path(folder, "study"))
        with open(Path(folder, "study/pairs.csv")) as table:
            stored = [(row["subject"], int(row["rating"])) for row in csv.DictReader(table)]
    if stored != [(each.subject, rating) for each in participants for rating in each.ratings]:
        sys.exit("the export differs from what was sent")
    centiles = statistics.quantiles([ms for each in participants for ms in each.latencies], n=100)
    show(f"serve: {count} participants at ten times the pace", cost, f"median {centiles[49]:.1f} ms, p99 {centiles[98]:.1f} ms")
    show(f"export: {len(stored):,} trials", export, "all stored, once each")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
