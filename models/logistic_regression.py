"""Logistic regression by stochastic gradient ascent, one example at a time, and the search for its λ.

P(C₊|x) = 1 / (1 + exp(−(w·x + b)))
w ← (1 − 2λη) w + η (y − P(C₊|x)) x
b ← b + η (y − P(C₊|x))
"""

from collections.abc import Callable
from typing import Annotated, Any, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field
from scipy import sparse
from scipy.special import expit, log_expit
from sklearn.utils import check_random_state

from ekthesi.models.base import LogisticAgainstRest
from ekthesi.models.scoring import Metric, score
from ekthesi.models.settings import Auto, Count, NonNegative, Positive, Seed
from ekthesi.models.traits import Traits

LINEAR_GRID = tuple(1e-15 + step / 100 for step in range(100))
LOG_GRID = tuple(float(f"{10 ** (half_decade / 2):.3g}") for half_decade in range(-12, -3))
# With the rate "auto", η × Σ|x|² is this much: what η = 0.001 gives on 20,000 texts of 50 words.
EPOCH_TRAVEL = 1000.0


def hold_out(codes: np.ndarray, fraction: float, rng: np.random.RandomState) -> tuple[np.ndarray, np.ndarray]:
    """Training and validation rows, class by class. With too few rows to spare any, both are all rows."""
    classes = [rng.permutation(np.flatnonzero(codes == code)) for code in np.unique(codes)]
    held = np.concatenate([rows[: min(round(fraction * len(rows)), len(rows) - 1)] for rows in classes])
    kept = np.setdiff1d(np.arange(len(codes)), held)
    return kept, held if len(held) else kept


class CustomLogisticRegression(LogisticAgainstRest):
    """`regularizator` is λ and `learning_rate` is η. `n_iters` caps the epochs, and `n_iter_` counts them."""

    traits = Traits(
        kind="logistic_regression", input="words", needs_dev=True, random=True, options=("search",)
    )

    def __init__(
        self,
        regularizator: NonNegative = 0.0,
        learning_rate: Positive | Auto = 0.001,
        n_iters: Count = 100,
        patience: Count = 20,
        validation_fraction: Annotated[float, Field(gt=0, lt=1)] = 0.2,
        random_state: Seed = 0,
        scoring: Metric = "accuracy",
    ) -> None:
        self.regularizator = regularizator
        self.learning_rate = learning_rate
        self.n_iters = n_iters
        self.patience = patience
        self.validation_fraction = validation_fraction
        self.random_state = random_state
        self.scoring = scoring

    @staticmethod
    def pos_category_sigmoid(t: ArrayLike) -> np.ndarray:
        """P(C₊|x) for the score t = w·x + b."""
        return expit(t)

    def fit(
        self, X: ArrayLike, y: ArrayLike, X_val: ArrayLike | None = None, y_val: ArrayLike | None = None
    ) -> Self:
        from ekthesi.models.ascent import ascend, shuffle

        rows, codes = self._training_data(X, y)
        rows = sparse.csr_array(rows)
        rng = check_random_state(self.random_state)
        if X_val is None:
            kept, held = hold_out(codes, self.validation_fraction, rng)
            rows, codes, val, val_codes = rows[kept], codes[kept], rows[held], codes[held]
        else:
            val = sparse.csr_array(self._new_data(X_val))
            matches = np.asarray(y_val)[:, None] == self.classes_
            val_codes = np.where(matches.any(1), matches.argmax(1), len(self.classes_))
        val_signs = 2.0 * self._targets(val_codes) - 1
        width = val_signs.shape[1]
        targets = codes - (width == 1)  # of two classes, only the second has a score
        self.learning_rate_ = self._rate(rows, width)
        if self.regularizator * self.learning_rate_ > 1:
            raise ValueError(
                "regularizator × learning_rate is above 1, so the weights would grow without end"
            )
        # Unsigned indices spare numba a test for negative ones at each access.
        columns = rows.indices.astype(np.min_scalar_type(max(rows.shape[1], 256)))
        values, starts = None if (rows.data == 1).all() else rows.data, rows.indptr.astype(np.uint64)
        order = np.zeros(len(codes), np.intp)
        rates = (self.learning_rate_, float(self.regularizator))

        def loss(scores: np.ndarray) -> float:
            return -log_expit(val_signs * scores).sum()

        w, b = np.zeros((rows.shape[1], width)), np.zeros(width)
        best_quality, best_scores, last_gain = -1.0, np.zeros(0), 0
        for epoch in range(1, self.n_iters + 1):
            shuffle(order, rng.random_sample(len(codes)))
            bounds = starts.take(order), starts[1:].take(order)  # fetched ahead, so the loop need not wait
            ascend(values, columns, *bounds, targets.take(order), w, b, *rates)
            scores = val @ w + b
            quality = score(
                self.scoring, val_codes, (scores[:, 0] > 0).astype(int) if width == 1 else scores.argmax(1)
            )
            if quality > best_quality:
                last_gain = epoch
            # A small validation set ties often, and then the lower loss is the better model.
            if quality > best_quality or (quality == best_quality and loss(scores) < loss(best_scores)):
                best_quality, best_scores, self.best_epoch_ = quality, scores, epoch
                self.coef_, self.intercept_ = w.T.copy(), b.copy()
            if epoch - last_gain >= self.patience:
                break
        self.n_iter_, self.validation_score_ = epoch, best_quality
        return self

    def search(self, trial: Callable[[dict[str, Any], str], float], patience: int = 5) -> dict[str, Any]:
        """Try λ = 0, the linear grid until `patience` trials in a row gain nothing, and the logarithmic grid.

        `trial(settings, series)` gives the validation score. Its caller keeps the trials, and takes the best.
        """
        trial({"regularizator": 0.0}, "zero")
        linear: list[float] = []
        for value in LINEAR_GRID:
            linear.append(trial({"regularizator": value}, "linear"))
            if len(linear) - 1 - np.argmax(linear) >= patience:
                break
        for value in LOG_GRID:
            trial({"regularizator": value}, "log")
        return {"patience": patience, "stopped_early": len(linear) < len(LINEAR_GRID)}

    def describe(self) -> dict[str, Any]:
        return {"n_iter": self.n_iter_, "best_epoch": self.best_epoch_}

    def _rate(self, X: sparse.csr_array, width: int) -> float:
        if self.learning_rate != "auto":
            return float(self.learning_rate)
        energy = max(float(X.data @ X.data), 1.0)
        travel = EPOCH_TRAVEL * np.sqrt(width)  # among many classes each has few examples to learn from
        # Beyond 2 / |x|² a single step overshoots its own example.
        rate = min(travel / energy, 2 * X.shape[0] / energy, 0.25)
        return float(f"{rate:.2g}")
