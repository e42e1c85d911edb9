"""The built-in experiment kinds."""

from posbench.core.hookspecs import hookimpl


@hookimpl
def posbench_experiments() -> dict[str, type]:
    from posbench.experiments.cross_domain import CrossDomain
    from posbench.experiments.learning_curve import LearningCurve
    from posbench.experiments.oracle import Oracle
    from posbench.experiments.resampling import CrossValidation, RandomSplits
    from posbench.experiments.treebanks import Treebanks

    return {
        "cross-domain": CrossDomain,
        "cross-validation": CrossValidation,
        "random-splits": RandomSplits,
        "learning-curve": LearningCurve,
        "oracle": Oracle,
        "treebanks": Treebanks,
    }
