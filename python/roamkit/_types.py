"""The kinds of value that arguments take."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import TypeAlias, TypeVar

import pandas as pd

from ._model import Model
from ._result import Result

_One = TypeVar("_One")

Several: TypeAlias = _One | Iterable[_One]
Folder: TypeAlias = str | PathLike[str]
Data: TypeAlias = Several[pd.DataFrame | Result | Folder] | Mapping[str, pd.DataFrame | Folder]
Models: TypeAlias = Several[str | Model]
# Such as {"block": [4, 5]}, or as the command takes it: "trial=200-299".
Pairs: TypeAlias = Mapping[str, Several[str | float]] | Several[str]
