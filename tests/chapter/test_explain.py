import os
import random

import pytest

from harness.chapter.data import BookData, Dataset, book_data, sample_cinema
from harness.chapter.explain import explain, search
from harness.chapter.figures import Figure, printed_figures
from harness.chapter.hypotheses import METRICS, Experiment, Printed
from harness.chapter.probe_tables import CATALOGUE, probe_tables
from harness.reference import cross_validate
from harness.reference.chapter import survived_experiment
from tests.support import harness

DATA = book_data(None)
SEEDS = int(os.environ.get("STRESS_SEEDS", "100"))  # `tox -e stress` raises it


def figures(text, names=METRICS["Survived"]):
    return dict(zip(names, map(Figure.parse, text.split()), strict=True))


def names(fits):
    return [" + ".join(deviation.name for deviation in fit) for fit in fits]


@pytest.mark.parametrize(
    ("printed", "cause"),
    [
        ("0.7811 0.7759 0.6306 0.6833", ""),
        ("0.7677 0.7716 0.5900 0.6573", "generator-kotlin"),
        ("0.7677 0.8112 0.5484 0.6382", "generator-kotlin + leaf-tie-lowest-label"),
        ("0.7733 0.8221 0.5599 0.6485", "generator-pcg64"),
        ("0.7845 0.7909 0.6280 0.6839", "generator-mulberry32"),
        ("0.7800 0.7932 0.6284 0.6824", "generator-go"),
        ("0.7811 0.6306 0.7759 0.6833", "precision-recall-swapped"),
    ],
)
def test_the_published_ports(printed, cause):
    finding = explain(figures(printed), DATA).finding
    assert (finding.verdict, names(finding.fits)[0]) == ("differs" if cause else "agrees", cause)


def test_it_says_what_the_figures_cannot_show():
    unseen = {d.name for d in explain(figures("0.7811 0.7759 0.6306 0.6833"), DATA).unseen}
    assert unseen >= {"leaf-tie-lowest-label", "training-rows-sorted", "fill-with-median", "features-in-name-order"}
    assert not unseen & {"generator-kotlin", "remainder-dropped"}


def test_one_figure_identifies_nothing():
    finding = explain(figures("0.7677", ["accuracy"]), DATA).finding
    assert (finding.verdict, finding.too_little) == ("unexplained", True)


def test_a_dropped_row_is_found_and_half_an_explanation_is_not_a_whole():
    cinema = probe_tables("java")[0].cinema
    as_go = (CATALOGUE["generator-go"], CATALOGUE["cinema-outlier-dropped"])
    errors = " ".join(f"{cinema.figure(metric, as_go):.2f}" for metric in METRICS["cinema"])
    data, survived = BookData(DATA.survived, Dataset(cinema.table, "", "")), figures("0.7800 0.7932 0.6284 0.6824")
    found = explain(survived | figures(errors, METRICS["cinema"]), data)
    assert names(found.finding.fits) == ["generator-go + cinema-outlier-dropped"]
    found = explain(survived | figures("1.00 0.50", METRICS["cinema"]), data)
    assert (found.finding.verdict, names(found.by_experiment["Survived"].fits)) == ("unexplained", ["generator-go"])


def test_a_last_digit_is_no_evidence_of_a_particular_solver():
    cinema = Experiment("cinema", sample_cinema())
    stopped_early = (CATALOGUE["solver-stopped-early"],)
    printed = Printed(cinema, figures("666.04 506.44", METRICS["cinema"]))
    assert printed.fits(stopped_early)
    survived = Printed(Experiment("Survived", DATA.survived.columns), figures("0.7811 0.7759 0.6306 0.6833"))
    assert search([survived, printed]).verdict == "unexplained"


def test_plausible_figures_are_rarely_given_a_cause():
    """Real results of other seeds are as plausible as figures get. Every cause offered for them is false."""
    experiment, draw, explained = Experiment("Survived", DATA.survived.columns), random.Random(0), []
    for seed in range(1, SEEDS + 1):
        means = {name: s.mean for name, s in cross_validate(**survived_experiment(experiment.table, seed)).items()}
        some = draw.sample(list(means), draw.randint(1, 4))
        for shown, digits in ((means, 4), (some, draw.choice((2, 3, 4)))):
            printed = Printed(experiment, {name: Figure.parse(f"{means[name]:.{digits}f}") for name in shown})
            explained.append(search([printed]).verdict == "differs")
    print(f"false explanations: {sum(explained)} of {len(explained)}")
    assert sum(explained) < 0.01 * len(explained)


def test_an_exact_half_may_be_rounded_either_way():
    assert [Figure.parse(text).fits(0.78125) for text in ("0.7811", "0.7812", "0.7813", "0.7814")] == [0, 1, 1, 0]


@pytest.mark.parametrize(
    "output",
    [
        "Survived（決定木、5 分割交差検証の平均）\n  正解率: 0.7811\n  F値: 0.6833\n"
        "cinema（線形回帰）\n  RMSE: 405.77\n  各分割の件数: 20",
        "  正解率: 0.7811\n  F 値: 0.6833\n  正解率: 0.5000\n  F 値: 0.5000\n  MSE: 9.00\n  RMSE: 405.77",
        "適合率: 自作 0.7500 / linfa 0.7500\n"
        "正解率（5 分割の平均）: 0.7811\nF値（5 分割の平均）：0.6833\n"
        "RMSE（並べ替えなし）: 自作 400.00 / linfa 400.00\nRMSE（5 分割の平均）: 405.77",
        "> Task :run\n[info]   正解率: 0,7811\r\n[info]   F値: 0,6833\r\n[info]   RMSE: 405,77\r\nBUILD OK",
        "fold 1 accuracy: 0.5\n\x1b[32mMean Accuracy = 78.11%\x1b[0m, F1-score = 0.6833\n- rmse: 405.77.",
        '{"accuracy": 0.7811, "f1": 0.6833, "rmse": 405.77}',
    ],
)
def test_printed_output(output):
    found = {name: figure.text for name, figure in printed_figures(output).items()}
    assert found == {"accuracy": "0.7811", "f1": "0.6833", "rmse": "405.77"}


def test_the_command(tmp_path):
    done = harness("explain", input="正解率: 0.7677\n適合率: 0.7716\n再現率: 0.5900\nF値: 0.6573\nRMSE: 406.75\n")
    assert (done.returncode, "differs: generator-kotlin" in done.stdout, "not checked" in done.stdout) == (
        1,
        True,
        True,
    )
    (tmp_path / "out.txt").write_text("正解率: 0.7811\n適合率: 0.7759\n再現率: 0.6306\n", encoding="cp932")
    done = harness("explain", tmp_path / "out.txt", "--figure", "f1=0.6833")
    assert (done.returncode, done.stdout.count("same\n")) == (0, 4)
    for words in (["--figure", "speed=3"], ["--figure", "rmse=405.77"], []):
        assert harness("explain", *words, input="no figures").returncode == 2
