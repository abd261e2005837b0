"""A model that is a function of the user's."""

import copy
from collections.abc import Callable, Mapping
from typing import Any, Literal, Self, TypeAlias

import numpy as np
import numpy.typing as npt
import pandas as pd

from ._errors import InputError

Range: TypeAlias = tuple[float, float] | Literal["attention", "bias"]
Predict: TypeAlias = Callable[[dict[str, float], pd.DataFrame, pd.DataFrame], Any]


class Model:
    """A model of your own. Give it wherever Roam takes a model's name.

    Args:
        name: What the tables call it: a letter, then letters, digits and _.
        parameters: The range of each, as in {"c": (0.01, 20)}. In place of a range, {"w": "attention"} makes a weight
            for each feature, such as "w.size", and "bias" one for each category; each kind sums to 1.
        predict: A function of (parameters, trials, exemplars) that returns each category's probability on each trial.
            parameters maps names to numbers. trials has the features and feedback, the category that the person was
            told after answering, or missing; its rows are in order. exemplars has the features and category of the
            training stimuli. Return an array with a row for each trial and a column for each of
            exemplars.category.cat.categories; or a data frame or a dict, with the categories as its names.
        title: Two or three words for it, in reports and in the verdict.
        claim: A sentence on what it says that people do.
        meanings: A line on each parameter, for reports.
        learns: Whether its answers change with feedback. By default Roam finds out by trying it.
    """

    __module__ = "roamkit"

    def __init__(
        self,
        name: str,
        parameters: Mapping[str, Range],
        predict: Predict,
        *,
        title: str | None = None,
        claim: str | None = None,
        meanings: Mapping[str, str] | None = None,
        learns: bool | None = None,
    ) -> None:
        if not callable(predict):
            raise InputError(f'model "{name}": predict must be a function of (parameters, trials, exemplars)')
        self.spec = name
        self.predict = predict
        self.declaration: dict[str, Any] = {
            "name": name,
            "parameters": dict(parameters),
            "title": title,
            "claim": claim,
            "meanings": dict(meanings or {}),
            "learns": learns,
        }

    def variant(self, options: str) -> Self:
        """The same model with options or fixed parameters, as in variant("lapse=free") or variant("c=2:w.size=0.5")."""
        other = copy.copy(self)
        other.spec = f"{self.spec}:{options}"
        return other

    def __repr__(self) -> str:
        return f"<roamkit.Model {self.spec}, with parameters {self.declaration['parameters']}>"


def evaluate(
    model: Model,
    names: list[str],
    members: list[list[float]],
    trials: pd.DataFrame,
    exemplars: pd.DataFrame,
    categories: list[str],
) -> npt.NDArray[np.float64]:
    """The probabilities for each member's parameters, as members by categories by trials."""
    shape = (len(trials), len(categories))
    answers = np.empty((len(members), shape[1], shape[0]), "<f8")
    for member, values in enumerate(members):
        try:
            answer = model.predict(dict(zip(names, values, strict=True)), trials, exemplars)
            if type(answer) is not np.ndarray:
                answer = _as_array(answer, categories)
            if answer.shape != shape:
                raise InputError(
                    f'model "{model.spec}": it must return a row for each of {shape[0]} trials and a column for each'
                    f" of the categories {', '.join(categories)}; it returned the shape {answer.shape}"
                )
            answers[member] = answer.T
        except Exception as error:
            error.add_note(f'Roam called "{model.spec}" with the parameters {dict(zip(names, values, strict=True))}.')
            raise
    return answers


def _as_array(answer: Any, categories: list[str]) -> npt.NDArray[Any]:
    if isinstance(answer, Mapping):
        names, numbers = list(answer), np.array(list(answer.values())).T
    elif isinstance(answer, pd.DataFrame) and not isinstance(answer.columns, pd.RangeIndex):
        names, numbers = answer.columns.tolist(), answer.to_numpy()
    else:
        return np.asarray(answer)
    if names == categories:
        return numbers
    names = [str(name) for name in names]
    if sorted(names) != sorted(categories):
        raise InputError(f"a model returned probabilities for {names}, but the categories are {categories}")
    return numbers[..., [names.index(each) for each in categories]]
