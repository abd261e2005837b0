import numpy as np
import pandas as pd
import pytest

import roamkit

pytestmark = pytest.mark.filterwarnings("ignore::roamkit.Note")
FEATURES = ["length", "angle"]


def luce_gcm(parameters, trials, exemplars):
    features = list(trials.columns[:-1])
    weights = np.array([parameters[f"w.{each}"] for each in features])
    gaps = trials[features].to_numpy()[:, None] - exemplars[features].to_numpy()
    similarity = np.exp(-parameters["c"] * np.sqrt(gaps**2 @ weights))
    evidence = similarity @ pd.get_dummies(exemplars.category).to_numpy()
    return evidence / evidence.sum(axis=1, keepdims=True)


def delta_rule(parameters, trials, exemplars):
    inputs = np.column_stack([2 * trials.length - 1, 2 * trials.angle - 1, np.ones(len(trials))])
    weights, outputs = np.zeros((2, 3)), np.empty((len(trials), 2))
    for trial, taught in enumerate(trials.feedback.cat.codes):
        outputs[trial] = weights @ inputs[trial]
        if taught >= 0:
            targets = np.where(np.arange(2) == taught, 1, -1)
            weights += parameters["rate"] / 3 * np.outer(targets - outputs[trial], inputs[trial])
    strength = np.exp(parameters["phi"] * (outputs - outputs.max(axis=1, keepdims=True)))
    return strength / strength.sum(axis=1, keepdims=True)


def boundary(parameters, trials, exemplars):
    b = 1 / (1 + np.exp(-parameters["slope"] * (trials.length.to_numpy() + trials.angle.to_numpy() - 1)))
    return {"B": b, "A": 1 - b}


GCM = roamkit.Model("my_gcm2", {"c": (0.01, 20), "w": "attention"}, luce_gcm)
DELTA = roamkit.Model("mine", {"rate": (1e-4, 1), "phi": (0.01, 50)}, delta_rule)
BOUNDARY = roamkit.Model("line", {"slope": (0, 20)}, boundary, title="fixed diagonal", meanings={"slope": "how steep"})


def nll(result):
    return result.fits.pivot(index="subject", columns="model", values="nll")


def test_a_gcm_meets_the_published_optima(published):
    def gcm(p, trials, exemplars):
        size = trials["size"].to_numpy()[:, None] - exemplars["size"].to_numpy()
        angle = trials["angle"].to_numpy()[:, None] - exemplars["angle"].to_numpy()
        exponent = -p["c"] * (p["w"] * angle**2 + (1 - p["w"]) * size**2)
        similarity = np.exp(exponent - exponent.max(axis=1, keepdims=True))
        evidence = similarity @ np.eye(2)[exemplars.category.cat.codes] * [p["b"], 1 - p["b"]]
        return evidence / evidence.sum(axis=1, keepdims=True)

    mine = roamkit.Model("mine", {"c": (0.01, 20), "w": (0, 1), "b": (0.01, 0.99)}, gcm)
    result = roamkit.fit(published / "nosofsky1989", models=mine)
    found = result.parameters.query("model == 'mine'").pivot(index="set", columns="parameter", values="value")
    found["nll"] = result.fits.query("model == 'mine'").set_index("set").nll
    optima = {
        "size": [1.602, 0.103, 0.500, 40.770],
        "angle": [3.201, 0.982, 0.428, 44.262],
        "diag": [2.422, 0.807, 0.485, 48.279],
        "criss": [1.663, 0.813, 0.448, 47.666],
    }
    np.testing.assert_allclose(
        found.loc[list(optima), ["c", "w", "b", "nll"]], list(optima.values()), atol=0.002, rtol=0
    )


def test_exemplars_count_as_often_as_they_were_taught(trials):
    noisy = trials[trials.subject == "01"].copy()
    noisy.loc[noisy.index[::5], "category"] = "A"
    built_in = "gcm:rule=luce:bias=equal:attention=equal"
    table = nll(roamkit.fit(noisy, features=FEATURES, models=[built_in, GCM.variant("attention=equal")]))
    np.testing.assert_allclose(table["my_gcm2:attention=equal"], table[built_in], atol=0.002, rtol=0)


def test_a_delta_rule_matches_the_built_in(trials):
    result = roamkit.learn(trials[trials.subject == "01"], features=FEATURES, models=["delta", DELTA])
    np.testing.assert_allclose(nll(result)["mine"], nll(result)["delta"], atol=0.002, rtol=0)
    new = pd.DataFrame({"stimulus": ["p", "q"], "length": [0.2, 0.9], "angle": [0.6, 0.3]})
    predicted = roamkit.predict(result, new).predictions.groupby("model").predicted.apply(list)
    np.testing.assert_allclose(predicted["mine"], predicted["delta"], atol=0.01)


def test_a_learner_is_recognised_without_being_declared(trials):
    with pytest.raises(roamkit.InputError, match=r"learns trial by trial.*roamkit\.learn"):
        roamkit.fit(trials, features=FEATURES, models=DELTA)
    simulated = roamkit.simulate(
        trials, features=FEATURES, model=DELTA.variant("rate=0.1:phi=5"), order="study"
    ).responses
    right = simulated.response == simulated.category
    assert right[simulated.trial > 48].mean() > right[simulated.trial <= 12].mean() + 0.1


def test_it_gets_every_analysis(trials, tmp_path):
    result = roamkit.fit(trials, features=FEATURES, models=["pbi", BOUNDARY], cross_validate=2, bootstrap=10)
    slopes = result.parameters.query("model == 'line'")
    assert ((slopes.lower < slopes.value) & (slopes.value < slopes.upper)).all()
    assert result.fits.filter(like="cv").notna().all(axis=None)
    page = result.report(tmp_path / "report.html").read_text()
    assert "fixed diagonal" in page
    assert "how steep" in page
    recovery = roamkit.recover(trials, features=FEATURES, models=["guess", BOUNDARY], simulations=5)
    assert recovery.confusion.query("generating == fitted == 'line'").share.item() == 1
    population = roamkit.population(trials, features=FEATURES, models=BOUNDARY).population
    assert population.converged.all()
    mean = population.query("quantity == 'mean'").iloc[0]
    assert mean.value_lower < slopes.value.median() < mean.value_upper


def test_it_says_where_it_cannot_go(trials, tmp_path):
    with pytest.raises(roamkit.InputError, match="cannot go to Spark"):
        roamkit.fit(trials, features=FEATURES, models=BOUNDARY, spark="local[2]")
    roamkit.fit(trials, features=FEATURES, models=BOUNDARY, out=tmp_path, no_report=True)
    new = pd.DataFrame({"stimulus": ["p"], "length": [0.5], "angle": [0.5]})
    with pytest.raises(roamkit.InputError, match="give it among the models"):
        roamkit.predict(tmp_path, new)
    predictions = roamkit.predict(tmp_path, new, models=BOUNDARY).predictions
    assert set(predictions.query("model == 'line'").predicted) == {0.5}


def test_an_error_keeps_its_traceback(trials):
    def faulty(parameters, trials, exemplars):
        return parameters["missing"]

    with pytest.raises(KeyError) as raised:
        roamkit.fit(trials, features=FEATURES, models=roamkit.Model("mine", {"c": (0, 1)}, faulty))
    assert raised.traceback[-1].name == "faulty"
    assert "{'c': 0.35}" in raised.value.__notes__[0]


def constant(row):
    return lambda parameters, trials, _: np.tile(row if parameters["c"] > 0.9 else [0.5, 0.5], (len(trials), 1))


def peeking(parameters, trials, exemplars):
    return 0.25 + 0.5 * pd.get_dummies(trials.feedback)


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (constant([1.5, -0.5]), r"with c = (0\.9\d+|1) it gives the probabilities A = 1.5, B = -0.5.*\n.*negative"),
        (constant([np.nan, 1]), r"with c = (0\.9\d+|1) .*A = NaN"),
        (constant([0.5, 0.25]), r"with c = (0\.9\d+|1) .*\n.*sum to 0.75"),
        (lambda p, trials, e: np.full(len(trials), 0.5), r"a column for each of the categories A, B"),
        (lambda p, trials, e: np.random.dirichlet([1, 1], len(trials)), r"no random numbers"),
        (peeking, r"had not yet seen"),
    ],
)
def test_wrong_probabilities_are_named(trials, function, message):
    with pytest.raises(roamkit.InputError, match=message):
        roamkit.learn(trials, features=FEATURES, models=roamkit.Model("mine", {"c": (0, 1)}, function))


@pytest.mark.parametrize(
    ("name", "parameters", "message"),
    [("gcm", {}, "is taken"), ("my model", {}, "its name must be"), ("mine", {"c": (2, 1)}, "the lesser first")],
)
def test_a_wrong_declaration_is_refused(trials, name, parameters, message):
    with pytest.raises(roamkit.InputError, match=message):
        roamkit.fit(trials, features=FEATURES, models=roamkit.Model(name, parameters, boundary))


def test_a_loser_is_told_that_its_range_may_be_too_narrow(trials):
    narrow = roamkit.Model("line", {"slope": (0, 0.1)}, boundary)
    assert (
        '"line" has slope at its highest (3 fits)'
        in roamkit.fit(trials, features=FEATURES, models=["pbi", narrow]).text
    )
