"""Shuffles and splits."""

from harness import reference
from harness.compare import Tolerance
from harness.operations.declaration import Operation, power_of_ten
from harness.operations.deviations import shuffling, splitting
from harness.operations.draw import Args, Draw
from harness.operations.laws import EVEN_FOLDS, PARTITION, RELABELLING, of_result


def _rows(draw: Draw) -> Args:
    return {"n": draw.size(1, 70), **draw.seeding()}


def _folds(draw: Draw) -> Args:
    n = draw.size(2, 45)
    return {"n": n, "k": draw.size(2, min(n, 12)), **draw.seeding()}


def _stratified(draw: Draw) -> Args:
    args = _folds(draw)
    return {"labels": draw.labels(args.pop("n"), draw.alphabet()), **args}


def _stratified_hold_out(draw: Draw) -> Args:
    labels = draw.labels(draw.size(2, 45), draw.alphabet())
    return {"labels": labels, "test_fraction": draw.fraction(), **draw.seeding()}


def _interval(draw: Draw) -> Args:
    values = draw.numbers(draw.size(1, 20), draw.randint(-1, 3))
    confidence = draw.choice((0.5, 0.8, 0.9, 0.95, 0.99))
    return {"values": values, "resamples": draw.size(2, 200), "confidence": confidence, **draw.seeding()}


def _shares_are_even(splits: list[Args], args: Args) -> bool:
    labels = args["labels"]
    counts = ([sum(labels[row] == label for row in split["test"]) for split in splits] for label in set(labels))
    return all(max(per_fold) - min(per_fold) <= 1 for per_fold in counts)


OPERATIONS = (
    Operation(
        reference.shuffle,
        _rows,
        level="core",
        laws=(of_result("Every row appears once.", lambda order, args: sorted(order) == list(range(args["n"]))),),
        deviations=(*shuffling.GENERATOR_SWAPS.values(), *shuffling.SEED_FAULTS, *shuffling.SHUFFLE_FAULTS),
    ),
    Operation(
        reference.k_fold,
        _folds,
        level="core",
        builds_on=("shuffle",),
        laws=(PARTITION, EVEN_FOLDS),
        deviations=splitting.K_FOLD,
    ),
    Operation(
        reference.repeated_k_fold,
        lambda draw: {"n": draw.size(4, 16), "k": draw.randint(2, 4), "repeats": draw.randint(1, 4), **draw.seeding()},
        builds_on=("k_fold",),
        laws=(PARTITION, EVEN_FOLDS),
        deviations=(splitting.REPEATS_RESEEDED,),
    ),
    Operation(
        reference.stratified_k_fold,
        _stratified,
        builds_on=("k_fold",),
        laws=(
            PARTITION,
            EVEN_FOLDS,
            RELABELLING,
            of_result("A class's rows in two test folds differ in number by one at most.", _shares_are_even),
        ),
        deviations=splitting.STRATIFIED,
    ),
    Operation(
        reference.leave_one_out,
        lambda draw: {"n": draw.size(2, 16)},
        laws=(PARTITION, EVEN_FOLDS),
        deviations=(splitting.LAST_ROW_FIRST,),
    ),
    Operation(
        reference.hold_out,
        lambda draw: _rows(draw) | {"test_fraction": draw.fraction()},
        builds_on=("shuffle",),
        laws=(PARTITION,),
        deviations=splitting.HOLD_OUT,
    ),
    Operation(
        reference.hold_out_by_training_fraction,
        lambda draw: _rows(draw) | {"training_fraction": draw.fraction()},
        builds_on=("shuffle",),
        laws=(PARTITION,),
        deviations=(splitting.TRAINING_SIZE_ROUNDED, splitting.TEST_ROWS_FIRST),
    ),
    Operation(
        reference.stratified_hold_out, _stratified_hold_out, builds_on=("hold_out",), laws=(PARTITION, RELABELLING)
    ),
    Operation(
        reference.bootstrap,
        _rows,
        builds_on=("shuffle",),
        laws=(
            of_result(
                "Every row is either drawn or out of bag.",
                lambda split, args: sorted([*set(split["train"]), *split["test"]]) == list(range(args["n"])),
            ),
        ),
    ),
    Operation(
        reference.bootstrap_interval,
        _interval,
        builds_on=("bootstrap",),
        tolerance=lambda args: Tolerance(absolute=power_of_ten(1e-12 * max(map(abs, args["values"])))),
        laws=(of_result("The ends are in order.", lambda interval, _: interval["low"] <= interval["high"]),),
    ),
)
