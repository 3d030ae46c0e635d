"""A trained estimator with its featuriser: what is saved, and what labels new rows."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import joblib
import numpy as np
from scipy.special import softmax

from ekthesi.workflow.files import atomic, write_json
from ekthesi.workflow.paths import StudyPaths
from ekthesi.workflow.planning.code import code_files, fingerprint, model_modules


@dataclass
class TrainedModel:
    featuriser: Any
    estimator: Any

    @property
    def gives_probabilities(self) -> bool:
        return hasattr(self.estimator, "predict_proba")

    def features(self, X: Any) -> Any:
        if self.featuriser is None:
            return X
        return dense_if_needed(self.estimator, self.featuriser.transform(X))

    def predict_proba(self, X: Any) -> np.ndarray:
        """For an estimator without probabilities, these only rank the classes as its scores do."""
        features = self.features(X)
        if self.gives_probabilities:
            return self.estimator.predict_proba(features)
        if not hasattr(self.estimator, "decision_function"):
            return np.eye(len(self.estimator.classes_))[self.estimator.predict(features)]
        scores = self.estimator.decision_function(features)
        return softmax(np.c_[np.zeros(len(scores)), scores] if scores.ndim == 1 else scores, axis=1)


def dense_if_needed(estimator: Any, features: Any) -> Any:
    needed = hasattr(features, "toarray") and not estimator.__sklearn_tags__().input_tags.sparse
    return features.astype(np.float32).toarray() if needed else features


def model_code(spec: dict[str, Any]) -> str:
    """Identifies the code that a saved model's predictions go through."""
    return fingerprint(code_files([__name__, *model_modules(spec)]))


def save_model(paths: StudyPaths, name: str, model: TrainedModel, run: dict[str, Any]) -> None:
    with atomic(paths.model(name)) as scratch:
        joblib.dump(model, scratch)
    write_json(paths.record(name), run)


def load_model(path: Path) -> TrainedModel:
    return joblib.load(path)
