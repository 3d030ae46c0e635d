"""NB-SVM (Wang and Manning, 2012), with the logistic loss, so that it gives probabilities.

    p = α + Σ x over the class,  q = α + Σ x over the rest,  r = log((p / |p|₁) / (q / |q|₁))

A linear model w is fitted to r ∘ x for each class against the rest, and then drawn towards Naive Bayes,
whose weights are all equal: w′ = β w + (1 − β) mean|w|.
"""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.utils import Tags

from ekthesi.models.base import OneAgainstRest
from ekthesi.models.settings import Positive, Seed, Share
from ekthesi.models.traits import Traits


class NBSVM(OneAgainstRest):
    traits = Traits(
        kind="nbsvm",
        citations=(
            "Wang & Manning (2012). Baselines and Bigrams: Simple, Good Sentiment and Topic Classification. ACL.",
        ),
        input="ngrams",
    )

    def __init__(
        self, alpha: Positive = 1.0, C: Positive = 1.0, beta: Share = 1.0, random_state: Seed = 0
    ) -> None:
        self.alpha = alpha
        self.C = C
        self.beta = beta
        self.random_state = random_state

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True  # on features that are not counts
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        from sklearn.linear_model import LogisticRegression

        rows, codes = self._training_data(X, y)
        rows = sparse.csr_array(rows)
        columns, starts = rows.indices.astype(np.int32, copy=False), rows.indptr.astype(np.int32, copy=False)
        counts = rows if rows.data.min(initial=0) >= 0 else rows.maximum(0)
        weights, biases = [], []
        for target in self._targets(codes):
            p, q = (
                self.alpha + (counts.T @ side.astype(rows.dtype)).astype(float) for side in (target, ~target)
            )
            r = np.log((p / p.sum()) / (q / q.sum()))
            scaled = sparse.csr_array(
                (rows.data * r.astype(rows.dtype)[columns], columns, starts), rows.shape
            )
            # There are far more n-grams than texts, so the dual problem is the small one.
            linear = LogisticRegression(
                C=self.C,
                solver="liblinear",
                dual=True,
                tol=0.01,
                max_iter=1000,
                random_state=self.random_state,
            ).fit(scaled, target)
            w = linear.coef_[0]
            weights.append(r * (self.beta * w + (1 - self.beta) * abs(w).mean()))
            biases.append(self.beta * linear.intercept_[0])
        self.coef_, self.intercept_ = np.array(weights), np.array(biases)
        return self
