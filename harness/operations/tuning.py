"""Choosing a tree's depth."""

from harness import reference
from harness.operations.declaration import Operation, near_unit
from harness.operations.deviations import splitting
from harness.operations.draw import Args, Draw
from harness.operations.fairness.validation import folds, search_is_fair, tree_is_fair
from harness.operations.laws import of_result
from harness.operations.models import labelled_table

_BEST_WAS_TRIED = of_result("The best depth is one that was tried.", lambda r, _: r["best_depth"] in r["depths"])


def _depths(draw: Draw, new_rows: int = 0) -> Args:
    depths = draw.sample([0, 1, 2, 3, None], draw.randint(2, 4))
    return labelled_table(draw, draw.size(9, 30), new_rows) | {
        "depths": depths,
        "k": draw.randint(2, 4),
        **draw.seeding(),
    }


def _search(draw: Draw, new_rows: int = 4) -> Args:
    args = _depths(draw, new_rows)
    metric = draw.choice(("accuracy", "f1", "error_rate", "macro_f1"))
    return args | {"metric": metric, "positive": draw.choice(args["y"]) if metric == "f1" else None}


def _random_search_is_fair(args: Args) -> bool:
    tried = reference.sample_settings(args["depths"], args["trials"], args["seed"], args["generator"])
    return search_is_fair(args | {"depths": tried})


def _curve_is_fair(args: Args) -> bool:
    both_sides = [fold | {"x_new": fold["x"] + fold["x_new"]} for fold, _ in folds(args)]
    return all(tree_is_fair(fold, depth) for fold in both_sides for depth in args["depths"])


OPERATIONS = (
    Operation(
        reference.grid_search,
        _search,
        builds_on=("cross_validate", "error_rate", "macro_f1"),
        tolerance=near_unit,
        is_fair=search_is_fair,
        laws=(_BEST_WAS_TRIED,),
        deviations=(splitting.LAST_SETTING_WINS,),
    ),
    Operation(
        reference.random_search,
        lambda draw: _search(draw) | {"trials": draw.randint(1, 3)},
        builds_on=("grid_search",),
        tolerance=near_unit,
        is_fair=_random_search_is_fair,
        laws=(_BEST_WAS_TRIED,),
    ),
    Operation(
        reference.nested_cross_validate,
        lambda draw: _search(draw, new_rows=0) | {"inner_k": draw.randint(2, 3)},
        builds_on=("grid_search",),
        tolerance=near_unit,
        is_fair=lambda args: all(search_is_fair(args | fold | {"k": args["inner_k"]}) for fold, _ in folds(args)),
        laws=(of_result("Each split picks one depth.", lambda result, args: len(result["best_depths"]) == args["k"]),),
    ),
    Operation(
        reference.depth_curve,
        _depths,
        builds_on=("cross_validate", "error_rate"),
        tolerance=near_unit,
        is_fair=_curve_is_fair,
        laws=(
            of_result(
                "No depth has a lower training error than no limit.",
                lambda curve, args: (
                    None not in args["depths"]
                    or curve["training_error"][args["depths"].index(None)] <= min(curve["training_error"]) + 1e-12
                ),
            ),
        ),
    ),
)
