"""What every function returns."""

import base64
import html
import os
from pathlib import Path

import pandas as pd

from ._errors import InputError
from ._model import Model
from ._request import Answer, Request, write_files

_REPORT = "report.html"
_FIGURES_SHOWN = 3


class Result:
    """The outcome of one call. Each table is an attribute, such as result.fits, and printing gives the summary.

    It needs no file or process, so it can be pickled. Give it to another function in place of a folder.

    Attributes:
        tables: Every data frame, by name.
        verdict: The conclusion in sentences; empty for a command that draws none.
        text: What the command would print.
        notes: What was assumed or left out.
        files: The content of each file that the command would write, such as "fits.json".
        models: The models of your own that it was given.
    """

    __module__ = "roamkit"

    def __init__(self, request: Request, answer: Answer) -> None:
        self.tables: dict[str, pd.DataFrame] = answer.tables
        self.verdict: str = answer.content["verdict"]
        self.text: str = answer.content["text"]
        self.notes: list[str] = answer.content["notes"]
        self.files: dict[str, bytes] = answer.files
        self.models: list[Model] = request.models
        self._id: str = answer.content["id"]
        # A report takes longer than a small fit, so it is made when it is first wanted.
        self._for_report = request if answer.content["postponed"] else None

    def __getattr__(self, name: str) -> pd.DataFrame:
        tables: dict[str, pd.DataFrame] = vars(self).get("tables", {})
        if name not in tables:
            raise AttributeError(f"this result has no table {name}; it has {', '.join(tables)}")
        return tables[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.tables]

    def report(self, path: str | os.PathLike[str] = _REPORT) -> Path:
        """Writes the report, a page that can be sent alone, and returns its path."""
        if _REPORT not in self._with_report():
            raise InputError("this command makes no report")
        file = Path(path).expanduser()
        file.write_bytes(self.files[_REPORT])
        return file

    @property
    def figures(self) -> dict[str, str]:
        """Each figure as SVG, by name, in the report's order."""
        files = self._with_report()
        names = [name for name in files if name.startswith(("figures/", "sheets/")) and name.endswith(".svg")]
        names.sort(key=lambda name: files.get(_REPORT, b"").find(Path(name).name.encode()))
        return {Path(name).stem: files[name].decode() for name in names}

    def save(self, folder: str | os.PathLike[str]) -> Path:
        """Writes every file into a new or empty folder, as the command would have, and returns its path."""
        path = Path(folder).expanduser()
        if path.exists() and (path.is_file() or any(path.iterdir())):
            raise InputError(f"{path} is already in use; choose a new folder")
        write_files(self._with_report(), path)
        return path

    def _with_report(self) -> dict[str, bytes]:
        if self._for_report is not None:
            self.files |= self._for_report.answer(report_of=self._id).files
            self._for_report = None
        return self.files

    def __repr__(self) -> str:
        return f"{self.text}\n\nTables: {', '.join(self.tables)}".strip()

    def _repr_html_(self) -> str:
        """For Jupyter: the summary and the first figures."""
        images = (
            f'<img alt="{html.escape(name)}" style="max-width: 100%; background: white"'
            f' src="data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}">'
            for name, svg in list(self.figures.items())[:_FIGURES_SHOWN]
        )
        return f'<pre style="white-space: pre-wrap">{html.escape(repr(self))}</pre>' + "".join(images)
