"""NB-SVM (Wang and Manning, 2012), with the logistic loss, so that it gives probabilities.

    p = α + Σ x over the class,  q = α + Σ x over the rest,  r = log((p / |p|₁) / (q / |q|₁))

A linear model w is fitted to r ∘ x for each class against the rest, and then drawn towards Naive Bayes,
whose weights are all equal: w′ = β w + (1 − β) mean|w|.
"""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.utils import Tags, check_random_state

from ekthesi.models.base import ClassWeight, LogisticAgainstRest
from ekthesi.models.settings import Positive, Seed, Share
from ekthesi.models.traits import Traits

AT_ONCE = 20_000_000  # weights that are solved for together, which bounds the memory


class NBSVM(LogisticAgainstRest):
    traits = Traits(
        kind="nbsvm",
        citations=(
            "Wang & Manning (2012). Baselines and Bigrams: Simple, Good Sentiment and Topic Classification. ACL.",
        ),
        input="ngrams",
        multilabel=True,
    )

    def __init__(
        self,
        alpha: Positive = 1.0,
        C: Positive = 1.0,
        beta: Share = 1.0,
        random_state: Seed = 0,
        class_weight: ClassWeight = None,
    ) -> None:
        self.alpha = alpha
        self.C = C
        self.beta = beta
        self.random_state = random_state
        self.class_weight = class_weight

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True  # on features that are not counts
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        from ekthesi.models.dual import solve

        rows, answers = self._training_data(X, y)
        rows, targets = sparse.csr_array(rows), self._targets(answers)
        costs, rng = self.C * self._costs(targets, self.class_weight), check_random_state(self.random_state)
        counts = rows if rows.data.min(initial=0) >= 0 else rows.maximum(0)
        total, labels = counts.sum(0)[:, None], targets.shape[1]
        weights, self.intercept_ = np.empty((rows.shape[1], labels), np.float32), np.empty(labels)
        size = max(AT_ONCE // rows.shape[1], 1)
        for some in (slice(start, start + size) for start in range(0, labels, size)):
            inside = counts.T @ targets[:, some].astype(rows.dtype)
            p, q = self.alpha + inside, self.alpha + np.maximum(total - inside, 0)
            r = np.log(p / q * (q.sum(0, float) / p.sum(0, float)).astype(rows.dtype))
            rw, b = solve(rows, targets[:, some], costs[:, some], rng, logistic=True, scales=r)
            mean = abs(np.divide(rw, r, out=np.zeros_like(r), where=r != 0)).mean(0)
            weights[:, some], self.intercept_[some] = (
                self.beta * rw + (1 - self.beta) * mean * r,
                self.beta * b,
            )
        self.coef_ = weights.T
        return self
