"""Fit and compare models of visual categorization.

Each function is one of Roam's commands. It takes data frames or paths, and returns a Result with data frames:

    study = roamkit.simulate("experiment2", set="rot15", model="gcm", subjects=6)
    result = roamkit.fit(study.responses, study.stimuli, models=["gcm", "pbi"])
    print(result.verdict)
    result.report("report.html")

Model makes a model of a function of your own. A call's notes, on what was assumed or left out, are Note warnings.
"""

from ._commands import check, fit, hmax, learn, population, predict, recover, scale, simulate, stimuli
from ._errors import InputError, Note, RoamError
from ._model import Model
from ._result import Result

__all__ = [
    "InputError",
    "Model",
    "Note",
    "Result",
    "RoamError",
    "check",
    "fit",
    "hmax",
    "learn",
    "population",
    "predict",
    "recover",
    "scale",
    "simulate",
    "stimuli",
]
