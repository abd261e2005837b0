"""From a function's arguments to its result."""

import itertools
import math
import numbers
import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from . import _frames
from ._errors import InputError, Note
from ._model import Model
from ._request import Request
from ._result import Result


def call(command: str, arguments: dict[str, Any]) -> Result:
    request = Request(command, bool(arguments["progress"]))
    for name, value in arguments.items():
        if value is not None and name != "progress":
            request.arguments[name] = _plain(value, name.rstrip("_"), request)
    result = Result(request, request.answer())
    for note in result.notes:
        warnings.warn(note, Note, stacklevel=3)
    return result


def _plain(value: object, name: str, request: Request) -> Any:
    """The value as JSON can hold it. Data frames, results and models go into the request, under this name."""
    match value:
        case pd.DataFrame():
            return _attach({"": _frames.encode(value)}, name, request)
        case Result():
            for model in value.models:
                _declare(model, request)
            return _attach({f"/{file}": content for file, content in value.files.items()}, name, request)
        case Model():
            _declare(value, request)
            return value.spec
        case os.PathLike():
            return os.fspath(value)
        case bool() | np.bool_():
            # As a data frame's cells are spelt, so that where={"practice": False} finds them.
            return str(value)
        case numbers.Integral():
            return int(value)
        case numbers.Real():
            return None if math.isnan(value) else float(value) if math.isfinite(value) else str(value)
        case Mapping():
            return {str(key): _plain(each, str(key), request) for key, each in value.items()}
        case Iterable() if not isinstance(value, str):
            return [_plain(each, name, request) for each in value]
        case _:
            return None if value is None or value is pd.NA else str(value)


def _attach(files: dict[str, bytes], name: str, request: Request) -> dict[str, str]:
    if not name or name.startswith(".") or Path(name).name != name:
        raise InputError(f'"{name}" cannot name a table; use letters and digits')
    taken = {file.split("/")[0].casefold() for file in request.files}
    numbered = itertools.chain([name], (f"{name}-{number}" for number in itertools.count(2)))
    free = next(each for each in numbered if each.casefold() not in taken)
    request.files |= {free + file: content for file, content in files.items()}
    return {"written as": free}


def _declare(model: Model, request: Request) -> None:
    if not any(model.predict is each.predict and model.declaration == each.declaration for each in request.models):
        request.models.append(model)
