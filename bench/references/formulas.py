"""What reference.py leaves out of docs/models.md: the Luce rule, any number of categories, options and strategies."""

import numpy as np
import reference
from reference import Unit
from scipy.special import log_ndtr


class Model:
    """A spec on one unit. Its methods take the published parameters by name."""

    def __init__(self, unit: Unit, spec: str) -> None:
        self.unit, self.spec, (self.name, *rest) = unit, spec, spec.split(":")
        self.family, self.stored = reference.split(self.name)
        self.options = dict(part.split("=") for part in rest)
        self.is_luce = len(unit.categories) > 2 or self.options.get("rule") == "luce"
        self.is_boundary = self.family in ("pbi", "qbi")
        self.is_cue = self.family in ("wcvm", "wfcvm")
        self.decays = self.family in ("gcm", "wpsm") or self.options.get("decay") == "exponential"
        # Each category but the last has a boundary of its own, which is named only if there are several.
        self.prefixes = [f".{c}" for c in unit.categories[:-1]] if len(unit.categories) > 2 else [""]
        self.terms = {("b", f): x for f, x in zip(unit.features, unit.x.T)}
        if self.family == "qbi":
            for i, j in zip(*np.triu_indices(len(unit.features))):
                self.terms["q", f"{unit.features[i]}.{unit.features[j]}"] = unit.x[:, i] * unit.x[:, j]
        self.log_coefficient = reference.log_binomial(unit.counts)

    def evidence(self, p: dict[str, float]) -> np.ndarray:
        """Categories by stimuli; where similarity decays, its logarithm."""
        unit = self.unit
        if self.is_boundary:
            scores = [
                sum(p[f"{kind}{k}.{name}"] * x for (kind, name), x in self.terms.items()) - p[f"t{k}"]
                for k in self.prefixes
            ]
            return np.array([*scores, np.zeros(len(unit.x))])
        alpha = np.array([p[f"alpha.{f}"] for f in unit.features])
        if self.is_cue:
            n = np.array([(unit.x[:, None] == t[None]).sum(1) for t in unit.training])
            seen, chance = n.sum(0), 1 / len(n)
            validity = np.where(seen > 0, n / np.maximum(seen, 1), chance)
            q = 1 / (1 + seen) if self.family == "wfcvm" else 0
            return (q * chance + (1 - q) * validity) @ alpha
        r, power = int(self.options.get("r", 2)), int(self.options.get("p", 1))
        stored = reference.stored_exemplars(unit, self.name, p)
        distances = [(np.abs(unit.x[:, None] - y[None]) ** r @ alpha) ** (1 / r) for y in stored]
        if self.decays:
            return np.array([np.logaddexp.reduce(-p["c"] * d**power, 1) for d in distances])
        return np.array([-d.min(1) if self.family == "spc" else -d.mean(1) for d in distances])

    def log_choice(self, p: dict[str, float]) -> np.ndarray:
        unit = self.unit
        log_beta = np.log([[p.get(f"beta.{c}", 1)] for c in unit.categories])
        if self.family == "guess":
            return log_beta + np.zeros(len(unit.x))
        if self.family == "conjunctive":
            both = sum(
                log_ndtr(p[f"sign.{f}"] * (x - p[f"criterion.{f}"]) / p["sigma"])
                for f, x in zip(unit.features, unit.x.T)
                if f"sign.{f}" in p
            )
            pair = np.array([both, np.log(np.maximum(-np.expm1(both), 1e-300))])
            return pair if p["corner"] == 1 else pair[::-1]
        evidence = self.evidence(p)
        if self.is_luce:
            scores = log_beta + evidence * p.get("gamma", 1) / p.get("sigma", 1)
            return scores - np.logaddexp.reduce(scores, 0)
        first, second = np.exp(evidence) if self.decays else evidence
        z = first if self.is_boundary else (first - second - p["t"]) / p["sigma"]
        return log_ndtr([z, -z])

    def log_probabilities(self, p: dict[str, float]) -> np.ndarray:
        """Stimuli by categories."""
        log_p, lapse = self.log_choice(p).T, p.get("lapse", 0)
        return np.log((1 - lapse) * np.exp(log_p) + lapse / log_p.shape[1]) if lapse else log_p

    def nll(self, p: dict[str, float]) -> float:
        return float(-self.log_coefficient - (self.unit.counts * self.log_probabilities(p)).sum())
