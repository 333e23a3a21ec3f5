import numpy as np
import pandas as pd
import pytest

from harness import reference

X, Y = [[row] for row in range(10)], [2.0 * row for row in range(10)]


def test_one_folds_score_trains_once_for_all_metrics():
    trained = []

    def trainer(x, y):
        trained.append(len(y))
        return lambda rows: [np.mean(y)] * len(rows)

    metrics = {"worst": lambda a, p: max(abs(a - p)), "mae": reference.mae}
    result = reference.cross_validate(trainer, None, X, Y, 5, 0, "java", metrics)
    assert (trained, list(result)) == ([], ["worst", "mae"])
    assert result["worst"]["folds"][3] >= result["mae"]["folds"][3] > 0
    assert trained == [8]
    assert result["mae"]["mean"] == pytest.approx(np.mean(result["mae"].folds))
    assert trained == [8] * 5


def test_a_trainer_gets_data_frames_and_mixed_rows_as_they_are():
    seen = []

    def trainer(x, _):
        seen.append(x)
        return lambda rows: [0] * len(rows)

    frame = pd.DataFrame({"n": range(4), "word": list("abcd")}, index=[9, 8, 7, 6])
    for x in (frame, frame.to_numpy().tolist()):
        assert reference.cross_validate(trainer, None, x, [0] * 4, 2, 0, "java", ["accuracy"])["accuracy"].mean == 1
    training = reference.k_fold(4, 2, 0)[0]["train"]
    assert seen[0].equals(frame.iloc[training])
    assert seen[2].tolist() == frame.iloc[training].to_numpy().tolist()


def test_results_compare_and_print_as_plain_data():
    result = reference.cross_validate("tree", 0, X, "a" * 10, 2, 0, "java", ["accuracy"], "a")
    assert result == {"accuracy": {"folds": [1, 1], "mean": 1}}
    assert repr(result) == "{'accuracy': {'folds': [1.0, 1.0], 'mean': 1.0}}"


def test_leave_one_out_makes_a_split_only_when_asked():
    assert reference.leave_one_out(1_000_000)[-1]["test"].tolist() == [999_999]


def test_tuning_refits_the_best_setting_on_all_rows():
    def shifted_by(shift):
        return lambda x, y: lambda rows: 2 * rows[:, 0] + shift + (len(y) == 10) * 100

    x, y = np.array(X), np.array(Y)
    tuned = reference.tune(
        shifted_by, [3, -1, 1], x, y, reference.k_fold(10, 5, 0), reference.mae, lower_is_better=True
    )
    assert (tuned.scores, tuned.best, tuned(x[:1]).tolist()) == ([3, 1, 1], -1, [99])


def test_the_nested_score_of_noise_is_not_flattered_by_tuning():
    gaps = []
    for seed in range(30):
        random = np.random.default_rng(seed)
        x, y, depths = random.normal(size=(40, 3)), random.integers(2, size=40), [0, 1, 2, 3, None]
        search = reference.grid_search(x, y, depths, 4, seed, "java", "accuracy", None, x[:1])
        nested = reference.nested_cross_validate(x, y, depths, 4, 3, seed, "java", "accuracy")
        gaps.append((max(search["scores"]), nested["mean"]))
    flattered, honest = np.mean(gaps, axis=0)
    assert abs(honest - 0.5) < 0.04 < flattered - honest


def test_held_out_rows_are_taken_by_position_not_by_a_pandas_index():
    y = pd.Series(Y, index=range(9, -1, -1))
    assert (
        reference.Scores(reference.mae, reference.held_out(reference.fit_linear, X, y, reference.k_fold(10, 2, 0))).mean
        < 1e-12
    )
