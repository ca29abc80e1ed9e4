"""The classifiers that can read word vectors. The Snakefile imports this, so it is light."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from mentionvec.core.registry import Plugin, Registry

if TYPE_CHECKING:
    from mentionvec.pipeline.evaluation.learners import Learner

LINEAR_SVM = "linear"
LOGISTIC = "logistic"


@dataclass(frozen=True)
class Classifier:
    description: str  # for captions
    # From its settings, which always have a `seed`, and a number of threads.
    learner: Callable[[Mapping[str, Any], int], "Learner"]


def _svm(settings: Mapping[str, Any], threads: int) -> "Learner":
    from mentionvec.pipeline.evaluation.kernels import LINEAR, SCALE
    from mentionvec.pipeline.evaluation.svm import Svm

    gammas = [SCALE if gamma == "scale" else gamma for gamma in settings.get("gamma", [LINEAR])]
    return Svm(settings["C"], threads, gammas, settings["choose"])


def _logistic_regression(settings: Mapping[str, Any], _: int) -> "Learner":
    from mentionvec.pipeline.evaluation.logistic import LogisticRegression

    return LogisticRegression(seed=settings["seed"], **settings.get(LOGISTIC, {}))


CLASSIFIERS = Registry[Classifier]("classifier", reserved=["svm"])
CLASSIFIERS.add(LINEAR_SVM, Classifier("an SVM, linear", _svm))
CLASSIFIERS.add("rbf", Classifier("an SVM, rbf", _svm))
CLASSIFIERS.add(LOGISTIC, Classifier("logistic regression, stopped early on validation data", _logistic_regression))


def with_estimators(plugin: Plugin) -> Classifier:
    def learner(settings: Mapping[str, Any], threads: int) -> "Learner":
        from mentionvec.pipeline.evaluation.estimators import Estimators

        return Estimators(plugin, settings["seed"], threads)

    return Classifier(f"the plug-in {plugin.name}", learner)
