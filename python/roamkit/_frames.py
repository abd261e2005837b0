"""Data frames as Roam reads and writes them: see DataFrameFile.java for the layout."""

import io
import struct
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd

_SIGNATURE = b"\0ROAMDF\0"
_TWO_INTS = struct.Struct("<ii")
# Beyond this a double would round a whole number, such as a long id.
_LARGEST_EXACT = 10**15


def encode(frame: pd.DataFrame) -> bytes:
    columns = _with_index(frame)
    parts = [_SIGNATURE, _TWO_INTS.pack(len(frame), len(columns)), _texts([str(Path.cwd())])]
    for name, column in columns:
        if _is_number(column):
            parts += [_texts([name, "number", ""]), column.to_numpy("<f8", na_value=np.nan).tobytes()]
        else:
            codes, levels = pd.factorize(column)
            parts += [_texts([name, "text", ""]), _texts(map(str, levels)), codes.astype("<i4").tobytes()]
    return b"".join(parts)


def _with_index(frame: pd.DataFrame) -> list[tuple[str, "pd.Series[Any]"]]:
    """An index is data if it has a name, holds labels, or repeats the columns as a matrix's does."""
    columns = [(str(name), column) for name, column in frame.items()]
    index = frame.index
    for level in reversed(range(index.nlevels)):
        values, name = index.get_level_values(level), index.names[level]
        is_data = name is not None or values.dtype.kind not in "iu" or index.equals(frame.columns)
        if is_data and (name is None or name not in frame.columns):
            columns.insert(0, ("" if name is None else str(name), values.to_series()))
    return columns


def _is_number(column: "pd.Series[Any]") -> bool:
    if column.dtype == object:
        # A column of numbers that once had None in it.
        return pd.api.types.infer_dtype(column) in ("floating", "mixed-integer-float")
    kind = column.dtype.kind
    return kind == "f" or (kind in "iu" and not (column.abs() >= _LARGEST_EXACT).any())


def _texts(texts: Iterable[str]) -> bytes:
    each = [text.replace("\0", "\ufffd").encode() + b"\0" for text in texts]
    joined = b"".join(each)
    return _TWO_INTS.pack(len(each), len(joined)) + joined


def decode(content: bytes) -> pd.DataFrame:
    source = io.BytesIO(content)
    source.seek(len(_SIGNATURE))
    rows, count = _TWO_INTS.unpack(source.read(_TWO_INTS.size))
    _read_texts(source)
    names, columns = [], []
    for _ in range(count):
        name, kind, _meaning = _read_texts(source)
        names.append(name)
        if kind == "text":
            # The position -1, which stands for a missing value, is the last.
            levels = np.array([*_read_texts(source), None], dtype=object)
            columns.append(levels[np.frombuffer(source.read(4 * rows), "<i4")])
        else:
            columns.append(_typed(np.frombuffer(source.read(8 * rows), "<f8"), kind))
    frame = pd.DataFrame(dict(enumerate(columns)))
    frame.columns = pd.Index(names)
    return frame


def _typed(numbers: npt.NDArray[np.float64], kind: str) -> Any:
    if kind == "number":
        return numbers
    if np.isnan(numbers).any():
        return pd.Series(numbers).astype("Int64" if kind == "integer" else "boolean")
    return numbers.astype(np.int64 if kind == "integer" else bool)


def _read_texts(source: io.BytesIO) -> list[str]:
    _, length = _TWO_INTS.unpack(source.read(_TWO_INTS.size))
    return source.read(length).decode().split("\0")[:-1]
