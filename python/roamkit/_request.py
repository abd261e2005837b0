"""One request to Roam, and the talk that follows until it is answered."""

import base64
import sys
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from . import _frames
from ._errors import InputError, Note, RoamError
from ._model import Model, evaluate
from ._process import Process, borrowed


@dataclass
class Answer:
    content: dict[str, Any]
    tables: dict[str, pd.DataFrame]
    files: dict[str, bytes]


@dataclass
class Request:
    """It holds all that it needs, so it can be made again, even in another session."""

    command: str
    shows_progress: bool
    folder: str = field(default_factory=lambda: str(Path.cwd()))
    arguments: dict[str, Any] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    models: list[Model] = field(default_factory=list)

    def answer(self, report_of: str | None = None) -> Answer:
        with borrowed() as process:
            write_files(self.files, process.scratch)
            process.send(
                {
                    "command": self.command,
                    "arguments": self.arguments,
                    "models": [model.declaration for model in self.models],
                    "folder": self.folder,
                    "home": str(Path.home()),
                    "report of": report_of,
                }
            )
            kind, content = _Talk(self, process).until_done()
            if kind == "result":
                tables = content.get("tables", {})
                return Answer(
                    content,
                    {name: _frames.decode((process.scratch / file).read_bytes()) for name, file in tables.items()},
                    {name: Path(content["folder"], name).read_bytes() for name in content["files"]},
                )
        raise InputError(content) if kind == "refusal" else RoamError(content)


def write_files(files: dict[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


class _Talk:
    def __init__(self, request: Request, process: Process) -> None:
        self._request = request
        self._process = process
        self._frames: dict[int, tuple[pd.DataFrame, list[str]]] = {}
        self._bar = ""

    def until_done(self) -> tuple[str, Any]:
        try:
            while True:
                kind, content = self._process.receive()
                if kind == "evaluate":
                    self._evaluate(content)
                elif kind == "progress":
                    self._draw(content)
                elif kind == "note":
                    warnings.warn(content, Note, stacklevel=5)
                else:
                    return kind, content
        finally:
            self._draw("")

    def _draw(self, bar: str) -> None:
        if self._request.shows_progress and bar != self._bar:
            print("\r" + bar.ljust(len(self._bar)), end="" if bar else "\r", file=sys.stderr, flush=True)
            self._bar = bar

    def _evaluate(self, job: dict[str, Any]) -> None:
        names = job["names"]
        values = np.frombuffer(base64.b64decode(job["values"]), "<f8").reshape(len(names), job["members"])
        exemplars, categories = self._frame(job["exemplars"])
        trials, _ = self._frame(job["trials"])
        model = self._request.models[job["model"]]
        self._process.send_numbers(evaluate(model, names, values.T.tolist(), trials, exemplars, categories).tobytes())

    def _frame(self, sent: dict[str, Any]) -> tuple[pd.DataFrame, list[str]]:
        """Each is sent once, and known by its place after that. Its last column holds categories."""
        if "file" in sent:
            file = self._process.scratch / sent["file"]
            frame = _frames.decode(file.read_bytes())
            file.unlink()
            labels = frame.columns[-1]
            frame[labels] = pd.Categorical(frame[labels], categories=sent["categories"])
            self._frames[sent["place"]] = frame, sent["categories"]
        return self._frames[sent["place"]]
