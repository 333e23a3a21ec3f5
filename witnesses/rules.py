"""The stated rules of invalid input, checked apart from the reference."""

import math

_ALIGNED = ("actual", "predicted", "predicted_a", "predicted_b", "scores", "probabilities", "x", "y", "a", "b")
_RANKING = ("roc_curve", "roc_auc", "cost_curve", "pr_curve", "average_precision", "break_even_point")
_RANGES = {
    "beta": lambda v: v > 0,
    "cost_fn": lambda v: v >= 0,
    "cost_fp": lambda v: v >= 0,
    "confidence": lambda v: 0 < v < 1,
    "error_rate": lambda v: 0 <= v <= 1,
    "alpha": lambda v: 1e-4 <= v <= 0.5,
    "probabilities": lambda v: all(0 <= p <= 1 for p in v),
    "resamples": lambda v: v >= 2,
    "repeats": lambda v: v >= 1,
    "n_train": lambda v: v >= 1,
    "n_test": lambda v: v >= 1,
}


def broken_rule(operation, args):
    lists = [value for value in args.values() if isinstance(value, list)]
    cells = [cell for items in lists for item in items for cell in (item if isinstance(item, list) else [item])]
    if any(cell in ("NaN", "Infinity", "-Infinity") for cell in cells):
        return "non-finite"
    if len({len(args[name]) for name in _ALIGNED if name in args}) > 1:
        return "lengths"
    if "x_new" in args and len({len(row) for row in args["x"] + args["x_new"]}) > 1:
        return "lengths"
    if any(not items for items in lists) or (operation == "fill_mean" and set(args["values"]) == {None}):
        return "empty"
    if not all(_in_range(operation, args)):
        return "range"
    if operation in _RANKING:
        needed = {True, False} if operation in _RANKING[:3] else {True}
        return "undefined" if needed - {label == args["positive"] for label in args["actual"]} else None
    return None


def _in_range(operation, args):
    n = args.get("n", len(args.get("y", args.get("labels", args.get("a", ())))))
    yield from (allowed(args[name]) for name, allowed in _RANGES.items() if name in args)
    yield from (2 <= args[name] <= n for name in ("k", "inner_k") if name in args)
    yield "test_fraction" not in args or 0 < math.ceil(n * args["test_fraction"]) < n
    yield "training_fraction" not in args or 0 < int(n * args["training_fraction"]) < n
    yield "trials" not in args or 1 <= args["trials"] <= len(args["depths"])
    yield "errors" not in args or 0 <= args["errors"] <= n > 0
    yield n >= {"leave_one_out": 2, "bootstrap": 1, "paired_t_test": 2, "corrected_t_test": 2}.get(operation, 0)
    yield operation != "five_by_two_t_test" or n == 10
    yield operation not in ("friedman", "nemenyi") or min(len(args["scores"]), len(args["scores"][0])) >= 2
    if operation == "multiclass_confusion_matrix":
        yield len(set(args["labels"])) == len(args["labels"]) and {*args["actual"], *args["predicted"]} <= set(
            args["labels"]
        )
