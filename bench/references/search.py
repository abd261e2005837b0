"""Optima found without Roam: by baseline.py where it has the model, and otherwise by finite differences."""

import itertools

import baseline
import numpy as np
from formulas import Model
from scipy.optimize import minimize
from scipy.special import expit

COMPILED_STARTS, PLAIN_STARTS, COSTLY_STARTS = 40, 10, 3


def shares(roots: np.ndarray) -> np.ndarray:
    return roots**2 / (roots**2).sum()


def parameters(model: Model, take, form: dict[str, float]) -> dict[str, float]:
    """Valid published parameters, from the unconstrained numbers that take(how many, typical value) hands out."""
    unit, p = model.unit, dict(form)
    if model.is_boundary:
        for k in model.prefixes:
            for (kind, name), x in model.terms.items():
                p[f"{kind}{k}.{name}"] = take(1, 0)[0] / np.sqrt((x**2).mean() * len(model.terms))
            p[f"t{k}"] = take(1, 0)[0]
    elif model.family == "conjunctive":
        for f, x in zip(unit.features, unit.x.T):
            if f"sign.{f}" in form:
                p[f"criterion.{f}"] = x.mean() + x.std() * take(1, 0)[0]
        p["sigma"] = np.exp(take(1, 0)[0])
    elif model.family != "guess":
        p |= zip((f"alpha.{f}" for f in unit.features), shares(take(len(unit.features), 1)))
        if model.decays:
            p["c"] = np.exp(take(1, 0)[0])
        if not (model.decays and model.is_luce):
            p["sigma"] = np.exp(take(1, -1)[0])
        if not model.is_luce:
            p["t"] = p["sigma"] * take(1, 0)[0] / 2
        for (category, training), m in itertools.product(zip(unit.categories, unit.training), range(model.stored)):
            point = shares(take(len(training), 0)) @ training
            p |= zip((f"exemplar.{category}.{m + 1}.{f}" for f in unit.features), point)
    if model.family == "guess" or (model.is_luce and not model.is_boundary):
        p |= zip((f"beta.{c}" for c in unit.categories), shares(take(len(unit.categories), 2)))
    if model.options.get("gamma") == "free":
        p["gamma"] = np.exp(take(1, 0.5)[0])
    if model.options.get("lapse") == "free":
        p["lapse"] = expit(take(1, -3)[0])
    return p | {name: float(model.options[name]) for name in p if model.options.get(name, "free") != "free"}


def forms(model: Model) -> list[dict[str, float]]:
    """The choices that no descent can make: a conjunctive rule's features, quadrant and category."""
    if model.family != "conjunctive":
        return [{}]
    pairs = itertools.combinations(model.unit.features, 2)
    return [
        {f"sign.{f}": s, f"sign.{g}": t, "corner": corner}
        for (f, g), s, t, corner in itertools.product(pairs, (1, -1), (1, -1), (1, 2))
    ]


def draw(model: Model, rng: np.random.Generator, form: dict[str, float]) -> tuple[dict[str, float], np.ndarray]:
    """Random parameters, and the unconstrained numbers behind them."""
    drawn = []

    def take(count: int, typical: float) -> np.ndarray:
        drawn.append(rng.normal(typical, 0.4, count))
        return drawn[-1]

    return parameters(model, take, form), np.concatenate(drawn)


def descend(model: Model, rng: np.random.Generator, form: dict[str, float]) -> dict[str, float]:
    def published(theta: np.ndarray) -> dict[str, float]:
        numbers = iter(theta)
        return parameters(model, lambda count, _: np.fromiter(numbers, float, count), form)

    start = rng.normal(draw(model, rng, form)[1], 0.7)
    # Beyond these bounds, rounding passes for a better fit.
    bounds = None if model.is_boundary else [(-15, 15)] * len(start)
    run = minimize(lambda theta: model.nll(published(theta)), start, bounds=bounds, options={"maxiter": 80})
    return published(run.x)


def optimum(model: Model, rng: np.random.Generator) -> dict[str, float]:
    if not (model.options or model.is_luce or model.family in ("guess", "conjunctive")):
        problem = baseline.Problem(model.unit, model.spec)
        return problem.published(baseline.search(problem, COMPILED_STARTS, rng)[1])
    is_convex, is_costly = model.is_boundary or model.family == "guess", model.stored or model.family == "conjunctive"
    starts = 1 if is_convex else COSTLY_STARTS if is_costly else PLAIN_STARTS
    return min((descend(model, rng, form) for form in forms(model) for _ in range(starts)), key=model.nll)
