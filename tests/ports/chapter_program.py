"""A chapter program without an adapter, with the deviations named in the arguments."""

import os
import sys
from pathlib import Path

from harness.chapter.data import book_data
from harness.chapter.probe_tables import CATALOGUE
from harness.operations.deviation import applied
from harness.reference import chapter, cross_validate

sys.stdout.reconfigure(encoding="utf-8")
survived, cinema = book_data(Path(os.environ["ML_DATA_DIR"]))
with applied(CATALOGUE[name] for name in sys.argv[1:]):
    print("Survived（決定木、5 分割交差検証の平均）")
    scores = cross_validate(**chapter.survived_experiment(survived.columns))
    for label, metric in zip(("正解率", "適合率", "再現率", "F値"), scores.values(), strict=True):
        print(f"  {label}: {metric.mean:.4f}")
    print("cinema（線形回帰、5 分割交差検証の平均）")
    for name, metric in cross_validate(**chapter.cinema_experiment(cinema.columns)).items():
        print(f"  {name.upper()}: {metric.mean:.2f}")
