"""The operations that Tribuo has, as an engine. Nothing is mended: Tribuo's answers pass through."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from harness.protocol.engines import function_engine
from harness.protocol.server import Engine
from harness.tribuo.jars import jar_folder
from harness.tribuo.jvm import start_jvm


def tribuo_engine(jars: Path | None) -> Engine:
    """Starts the JVM, which a process can do only once."""
    start_jvm(jar_folder(jars))
    from jpype import JClass

    from harness.tribuo import measures, models, splitting
    from harness.tribuo.java import UnequalLengths

    named: list[Callable[..., Any]] = [
        *(splitting.shuffle, splitting.k_fold, splitting.repeated_k_fold, splitting.bootstrap),
        splitting.hold_out_by_training_fraction,
        *(models.tree_predict, models.linear_predict, models.cross_validate),
        *(measures.f_beta, measures.multiclass_confusion_matrix),
        *(measures.roc_auc, measures.roc_curve, measures.average_precision, measures.pr_curve),
    ]
    functions = {function.__name__: function for function in named}
    for name in (*measures.OF_ALL_LABELS, *measures.OF_ONE_LABEL, *measures.OF_NUMBERS):
        functions[name] = partial(measures.measure, name)
    version = JClass("org.tribuo.Tribuo").VERSION
    java = JClass("java.lang.System").getProperty("java.version")
    rejections = (JClass("java.lang.IllegalArgumentException"), UnequalLengths)
    return function_engine(f"Tribuo {version} on Java {java}", functions, ["java", "splittable"], rejections)
