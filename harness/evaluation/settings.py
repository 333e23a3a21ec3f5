"""What `harness evaluate` is asked to do."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from harness.errors import CannotRun

RESAMPLINGS = (
    "k-fold",
    "stratified-k-fold",
    "repeated-k-fold",
    "hold-out",
    "stratified-hold-out",
    "leave-one-out",
    "bootstrap",
)
DEPTHS = (1, 2, 3, 4, 5, 6, 8, 10, None)


class ModelChoice(NamedTuple):
    kind: Literal["tree", "linear"]
    depth: int | None = None
    fixed: bool = False  # the depth was given with the model, so it is not tuned

    @classmethod
    def parse(cls, text: str) -> "ModelChoice":
        kind, colon, depth = text.lower().partition(":")
        if kind == "linear" and not colon:
            return cls("linear")
        if kind != "tree":
            raise CannotRun(f"There is no model {text!r}. Choose tree, linear, or tree:DEPTH as in tree:3.")
        return cls("tree", parse_depth(depth), fixed=True) if colon else cls("tree")


def parse_depth(text: str) -> int | None:
    if not re.fullmatch(r"[0-9]{1,9}|none", text.strip().lower()):
        raise CannotRun(f"{text!r} is not a depth. Give a whole number from 0, or `none` for no limit.")
    return int(text) if text.strip().isdigit() else None


@dataclass(frozen=True, kw_only=True)
class Settings:
    target: str
    models: tuple[ModelChoice, ...] = ()
    features: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    text: tuple[str, ...] = ()
    positive: str | None = None
    metrics: tuple[str, ...] = ()
    resampling: str = "k-fold"
    folds: int = 5
    repeats: int | None = None
    test_fraction: float | None = None
    training_fraction: float | None = None
    seed: int = 0
    generator: str = "java"
    max_depth: int | None = None
    tune: str | None = None
    depths: tuple[int | None, ...] = ()
    trials: int | None = None

    def __post_init__(self) -> None:
        """An option that would have no effect is a mistake worth telling."""
        needs = [
            (
                self.repeats,
                self.resampling in ("repeated-k-fold", "bootstrap"),
                "--repeats needs --resampling repeated-k-fold or bootstrap",
            ),
            (
                self.test_fraction,
                "hold-out" in self.resampling,
                "--test-fraction needs --resampling hold-out or stratified-hold-out",
            ),
            (self.training_fraction, self.resampling == "hold-out", "--training-fraction needs --resampling hold-out"),
            (self.training_fraction, not self.test_fraction, "Give --test-fraction or --training-fraction, not both"),
            (self.folds != 5, "k-fold" in self.resampling or self.tune, "--folds needs a k-fold resampling, or --tune"),
            (self.trials, self.tune == "random", "--trials needs --tune random"),
            (self.depths, self.tune, "--depths needs --tune"),
            (self.max_depth is not None, not self.tune, "Give --max-depth or --tune, not both"),
        ]
        for given, allowed, message in needs:
            if given and not allowed:
                raise CannotRun(f"{message}.")
