"""A stack of other models: a logarithmic opinion pool, with the weights of least log loss.

    P(c|x) ∝ P(c)^w₀ Π_m P_m(c|x)^w_m,   w_m ≥ 0

P(c) is the class's share of the texts. Its weight undoes a member's balanced class weights, and keeps the
pool from counting the shares once per member. With several labels, each label's odds are pooled so.
"""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from scipy.special import expit, log_expit, log_softmax, logit, softmax
from sklearn.base import BaseEstimator, ClassifierMixin

from ekthesi.models.scoring import Metric, score
from ekthesi.models.settings import NonNegative, check_settings
from ekthesi.models.traits import Traits

FLOOR = 1e-6  # a member that is certain and wrong must not outvote all the others
CLEARLY = 0.5  # over the root of the number of texts: the greatest standard error that an accuracy can have


class Ensemble(ClassifierMixin, BaseEstimator):
    """X holds the members' probabilities, as (texts, members, classes); y holds class numbers, or booleans.

    `shrinkage` pulls the weights towards equal ones, which matters only with few texts. A member that
    clearly beats the pool by `scoring` is used alone. For macro F1 a small class may be the better answer
    without being the likeliest. Only then are the probabilities bent, just enough to put it first.
    """

    traits = Traits(kind="ensemble", input="members", multilabel=True, options=("members",))

    def __init__(self, shrinkage: NonNegative = 1.0, scoring: Metric = "accuracy") -> None:
        self.shrinkage = shrinkage
        self.scoring = scoring

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        check_settings(self)
        self.classes_, self.multilabel_ = np.arange(X.shape[2]), y.ndim == 2
        targets = y if self.multilabel_ else y[:, None] == self.classes_
        self.shares_ = (targets.sum(0) + 0.5) / (len(y) + 1)
        members = np.arange(X.shape[1])
        self._weigh(X, targets, members >= 0)
        if not self.multilabel_:  # whose answers depend on thresholds that are chosen later
            alone = np.array([score(self.scoring, y, X[:, member].argmax(1)) for member in members])
            if alone.max() - score(self.scoring, y, self.predict(X)) > CLEARLY / np.sqrt(len(y)):
                self._weigh(X, targets, members == alone.argmax())
        return self

    def describe(self) -> dict[str, Any]:
        return {
            "member_weights": self.member_weights_.tolist(),
            "favours_small_classes": self.worth_ is not None,
        }

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        p = self._pooled(X)
        if self.worth_ is not None:
            answers = ((p - self.hurdles_) * self.worth_).argmax(1)
            rows = np.flatnonzero(answers != p.argmax(1))
            p[rows, answers[rows]] = p[rows].max(1) + 0.01 * p[rows, answers[rows]]
            p /= p.sum(1, keepdims=True)
        return p

    def predict(self, X: np.ndarray) -> np.ndarray:
        p = self.predict_proba(X)
        return p > 0.5 if self.multilabel_ else p.argmax(1)

    def _opinions(self, X: np.ndarray) -> Iterator[np.ndarray]:
        """Each member's log probabilities or log odds, and then those of the shares."""
        for opinion in (*X.swapaxes(0, 1), np.broadcast_to(self.shares_, (len(X), X.shape[2]))):
            p = opinion.astype(float).clip(FLOOR, 1 - FLOOR)
            yield logit(p) if self.multilabel_ else np.log(p)

    def _pooled(self, X: np.ndarray) -> np.ndarray:
        weights = *self.member_weights_, self.share_weight_
        scores = sum(weight * opinion for weight, opinion in zip(weights, self._opinions(X), strict=True))
        return expit(scores) if self.multilabel_ else softmax(scores, axis=1)

    def _weigh(self, X: np.ndarray, targets: np.ndarray, used: np.ndarray) -> None:
        from scipy.optimize import minimize

        opinions, equal = np.stack(list(self._opinions(X)), 1), np.r_[used / used.sum(), 0]

        def loss(w: np.ndarray) -> tuple[float, np.ndarray]:
            scores = w @ opinions
            if self.multilabel_:
                value, p = -log_expit(np.where(targets, scores, -scores)).sum(), expit(scores)
            else:
                log_p = log_softmax(scores, axis=1)
                value, p = -log_p[targets].sum(), np.exp(log_p)
            slope = np.einsum("nmc,nc->m", opinions, p - targets)
            return value + self.shrinkage * ((w - equal) ** 2).sum(), slope + 2 * self.shrinkage * (w - equal)

        bounds = [*((0, None if member else 0) for member in used), (None, None)]
        w = minimize(loss, equal, jac=True, bounds=bounds).x
        self.member_weights_, self.share_weight_ = w[:-1], float(w[-1])
        self.worth_ = self.hurdles_ = None
        if self.scoring == "f1" and not self.multilabel_:
            self.worth_, self.hurdles_ = _best_for_f1(self._pooled(X))


def _best_for_f1(p: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """One more answer c raises the sum of the F1s by 2 (p_c − F1_c / 2) / (its texts + its answers).

    Returns that worth and that hurdle per class, once the answers that they lead to have settled. Hits are
    counted as the probabilities expect them, which on few texts is steadier than as the labels fell.
    """
    sizes = p.sum(0)
    hits, answered = (p**2).sum(0), sizes.copy()
    for step in range(2, 30):
        worth = 1 / (sizes + answered + 1)
        answers = ((p - hits * worth) * worth).argmax(1)
        hits += (np.bincount(answers, p[np.arange(len(p)), answers], len(sizes)) - hits) * 2 / (step + 1)
        answered += (np.bincount(answers, minlength=len(sizes)) - answered) * 2 / (step + 1)
    return worth, hits * worth
