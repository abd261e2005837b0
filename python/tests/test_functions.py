import pickle

import numpy as np
import pandas as pd
import pytest

import roamkit

pytestmark = pytest.mark.filterwarnings("ignore::roamkit.Note")
FEATURES = ["length", "angle"]


def test_a_data_frame_gives_the_commands_numbers_exactly(trials, command, tmp_path):
    trials.to_csv(tmp_path / "trials.csv", index=False)
    words = ["fit", tmp_path / "trials.csv", "--features", "length,angle", "--models", "gcm,pbi", "--bootstrap", "5"]
    expected = command(*words, out=tmp_path / "out", table="parameters")
    result = roamkit.fit(trials, features=FEATURES, models=["gcm", "pbi"], bootstrap=5)
    numbers = list(expected.select_dtypes(float).drop(columns="set"))
    assert len(numbers) >= 3
    pd.testing.assert_frame_equal(result.parameters[numbers], expected[numbers], check_exact=True)
    assert result.files["parameters.csv"] == (tmp_path / "out" / "parameters.csv").read_bytes()


def test_ids_and_types_survive(trials):
    ids = {"01": "01", "NA": "NA", "=x": "=Jörg"}
    odd = trials.assign(subject=trials.subject.map(ids).astype("category"), trial=trials.trial.astype("Int64"))
    odd.loc[[0, 1], "response"] = None
    result = roamkit.fit(odd, features=FEATURES, models="pbi")
    fits = result.fits[result.fits.model == "pbi"]
    assert dict(zip(fits.subject, fits.trials, strict=True)) == {"01": 94, "NA": 96, "=Jörg": 96}
    assert [result.fits[name].dtype for name in ("k", "nll", "simulated")] == [np.int64, np.float64, bool]


def test_long_whole_ids_and_a_named_index_survive(trials):
    ids = {"01": 2**53, "NA": 2**53 + 1, "=x": 7}
    indexed = trials.assign(subject=trials.subject.map(ids)).set_index(["subject", "trial"])
    assert set(roamkit.fit(indexed, features=FEATURES, models="pbi").subjects.subject) == set(map(str, ids.values()))


def test_every_digit_comes_back():
    stimuli = pd.DataFrame({"stimulus": list("abcd"), "category": list("AABB"), "x": [0.1 + 0.2, 1e-7, np.pi, 1.234]})
    assert list(roamkit.simulate(stimuli=stimuli, model="pbi", subjects=1).stimuli.x) == list(stimuli.x)


def test_mappings_stand_for_pairs(trials):
    keyed = trials.assign(key=trials.response.map({"A": "f", "B": "j"}), early=trials.trial <= 48)
    result = roamkit.fit(
        keyed.drop(columns="response"),
        features=FEATURES,
        models="pbi",
        column={"response": "key"},
        recode={"f": "A", "j": "B"},
        where={"subject": ["01", "NA"], "early": False},
    )
    plain = roamkit.fit(trials, features=FEATURES, models="pbi", where=["subject!==x", "trial=49-96"])
    assert list(result.fits.trials) == [48, 48]
    pd.testing.assert_frame_equal(result.fits, plain.fits)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, r"`features"),
        ({"features": ["lenght"]}, r'^trials: no column "lenght"'),
        ({"features": FEATURES, "cross_validate": "many"}, r"`cross_validate`"),
        ({"features": FEATURES, "threads": 0}, r"`threads` must be from 1"),
        ({"features": FEATURES, "models": "alcove"}, r"roamkit\.learn\(\)"),
        ({"features": FEATURES, "pool": "yes"}, r"`pool` must be true or false"),
    ],
)
def test_bad_input_is_worded_for_python(trials, arguments, message):
    with pytest.raises(roamkit.InputError, match=message) as raised:
        roamkit.fit(trials, **arguments)
    assert "--" not in str(raised.value)


def test_an_empty_data_frame_is_refused(trials):
    with pytest.raises(ValueError, match="trials: the data frame has no rows"):
        roamkit.fit(trials[:0], features=FEATURES)


def test_notes_are_warnings(study):
    with pytest.warns(roamkit.Note, match=r'`where=\{"phase": "NAME"\}`'):
        roamkit.fit(study.responses, stimuli=study.stimuli, models="pbi")


def test_paths_are_relative_to_the_working_folder_of_the_moment(study, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    study.save("my study")
    result = roamkit.fit("my study", models="pbi", out="results")
    assert (tmp_path / "results" / "report.html").is_file()
    assert roamkit.predict("results", study.stimuli).predictions.equals(
        roamkit.predict(result, study.stimuli).predictions
    )
    with pytest.raises(roamkit.InputError, match="already in use"):
        study.save("results")


def test_a_result_makes_its_report_after_pickling(study, tmp_path):
    result = roamkit.fit(study, models=["gcm", "pbi"])
    saved = pickle.dumps(result)
    first = result.report(tmp_path / "first.html").read_text()
    assert "linear boundary" in first
    assert pickle.loads(saved).report(tmp_path / "second.html").read_text() == first
    assert result.verdict in repr(result)
    assert "data:image/svg+xml" in result._repr_html_()


def test_a_late_report_refuses_data_that_have_changed(trials, tmp_path):
    trials.to_csv(tmp_path / "trials.csv", index=False)
    result = roamkit.fit(tmp_path / "trials.csv", features=FEATURES, models="pbi")
    later = pickle.loads(pickle.dumps(result))
    result.report(tmp_path / "report.html")
    trials[:-5].to_csv(tmp_path / "trials.csv", index=False)
    with pytest.raises(roamkit.InputError, match="has changed"):
        later.report(tmp_path / "report.html")


def test_learn_population_recover_and_check(trials):
    assert set(roamkit.learn(trials, features=FEATURES, models="delta").curves.subject) == {"01", "NA", "=x"}
    population = roamkit.population(trials, features=FEATURES, models="pbi")
    assert population.population.converged.all()
    assert "average person" in population.verdict
    recovery = roamkit.recover("experiment2", set="rot15", models=["gcm", "pbi"], simulations=4, trials=[2, 7])
    assert set(recovery.confusion.trials) == {2, 7}
    assert list(roamkit.check(trials, features=FEATURES).subjects.trials) == [96] * 3


def test_a_matrix_is_scaled_under_its_own_names():
    points = np.random.default_rng(2).normal(size=(6, 2))
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    names = ["01", "02", "NA", "=x", "e", "f"]
    space = roamkit.scale(pd.DataFrame(distances, names, names), dims=2).space.set_index("stimulus").loc[names]
    found = space.select_dtypes(float).to_numpy()
    assert np.corrcoef(np.linalg.norm(found[:, None] - found, axis=2).ravel(), distances.ravel())[0, 1] > 0.9999


def test_pictures_become_a_space_to_fit_in(study):
    pictures = roamkit.stimuli("experiment2", format="png")
    space = roamkit.hmax(pictures).space
    result = roamkit.fit(study, models="pbi", space={"physical": "physical", "cortex": space})
    assert set(result.fits.space) == {"physical", "cortex"}
