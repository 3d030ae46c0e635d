"""Logistic regression by stochastic gradient ascent, one example at a time, and the search for its λ.

P(C₊|x) = 1 / (1 + exp(−(w·x + b)))
w ← (1 − 2λη) w + η (y − P(C₊|x)) x
b ← b + η (y − P(C₊|x))
"""

import math
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, ClassVar, Self

import numba
import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.special import expit, log_expit
from sklearn.base import clone
from sklearn.utils import check_random_state
from sklearn.utils._param_validation import Interval, StrOptions

from ekthesi.models.base import Matrix, OneAgainstRest

LINEAR_GRID = tuple(1e-15 + step / 100 for step in range(100))
LOG_GRID = tuple(float(f"{10 ** (half_decade / 2):.3g}") for half_decade in range(-12, -3))
# With the rate "auto", η × Σ|x|² is this much: what η = 0.001 gives on 20,000 texts of 50 words.
EPOCH_TRAVEL = 1000.0


@numba.njit(cache=True, nogil=True, fastmath={"reassoc", "contract"}, error_model="numpy")
def ascend(
    values: np.ndarray | None,
    columns: np.ndarray,
    firsts: np.ndarray,
    ends: np.ndarray,
    targets: np.ndarray,
    w: np.ndarray,
    b: float,
    eta: float,
    lam: float,
) -> float:
    """One epoch over the sparse rows from `firsts` to `ends`. Updates w and returns b.

    `values` is None if all are 1.
    The true weights are scale × w, so the decay is one multiplication however many features there are.
    """
    scale = 1.0
    for i in range(len(targets)):
        first, end, dot = firsts[i], ends[i], 0.0
        for k in range(first, end):
            dot += w[columns[k]] if values is None else w[columns[k]] * values[k]
        step = eta * (targets[i] - 1 / (1 + math.exp(min(-(scale * dot + b), 700.0))))
        b += step
        scale *= 1 - 2 * lam * eta
        if abs(scale) < 1e-9:
            for j in range(len(w)):
                w[j] *= scale
            scale = 1.0
        step /= scale
        for k in range(first, end):
            w[columns[k]] += step if values is None else step * values[k]
    for j in range(len(w)):
        w[j] *= scale
    return b


@numba.njit(cache=True, nogil=True)
def shuffle(order: np.ndarray, draws: np.ndarray) -> None:
    """Fill `order` by Fisher and Yates from uniform draws, in a third of the time that NumPy takes."""
    for i in range(len(draws)):
        j = int(draws[i] * (i + 1))
        order[i] = order[j]
        order[j] = i


def hold_out(codes: np.ndarray, fraction: float, rng: np.random.RandomState) -> tuple[np.ndarray, np.ndarray]:
    """Training and validation rows, class by class. With too few rows to spare any, both are all rows."""
    classes = [rng.permutation(np.flatnonzero(codes == code)) for code in np.unique(codes)]
    held = np.concatenate([rows[: min(round(fraction * len(rows)), len(rows) - 1)] for rows in classes])
    kept = np.setdiff1d(np.arange(len(codes)), held)
    return kept, held if len(held) else kept


class CustomLogisticRegression(OneAgainstRest):
    """`regularizator` is λ and `learning_rate` is η. `n_iters` caps the epochs, and `n_iter_` counts them."""

    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {
        "regularizator": [Interval(Real, 0, None, closed="left")],
        "learning_rate": [Interval(Real, 0, None, closed="neither"), StrOptions({"auto"})],
        "n_iters": [Interval(Integral, 1, None, closed="left")],
        "patience": [Interval(Integral, 1, None, closed="left")],
        "validation_fraction": [Interval(Real, 0, 1, closed="neither")],
        "random_state": ["random_state"],
    }

    def __init__(
        self,
        regularizator: float = 0.0,
        learning_rate: float | str = 0.001,
        n_iters: int = 100,
        patience: int = 20,
        validation_fraction: float = 0.2,
        random_state: int | None = 0,
    ) -> None:
        self.regularizator = regularizator
        self.learning_rate = learning_rate
        self.n_iters = n_iters
        self.patience = patience
        self.validation_fraction = validation_fraction
        self.random_state = random_state

    @staticmethod
    def pos_category_sigmoid(t: ArrayLike) -> np.ndarray:
        """P(C₊|x) for the score t = w·x + b."""
        return expit(t)

    def fit(
        self, X: ArrayLike, y: ArrayLike, X_val: ArrayLike | None = None, y_val: ArrayLike | None = None
    ) -> Self:
        rows, codes = self._training_data(X, y)
        rows = sparse.csr_array(rows)
        rng = check_random_state(self.random_state)
        if X_val is None:
            kept, held = hold_out(codes, self.validation_fraction, rng)
            rows, codes, val, val_codes = rows[kept], codes[kept], rows[held], codes[held]
        else:
            val = sparse.csr_array(self._new_data(X_val))
            matches = np.asarray(y_val)[:, None] == self.classes_
            val_codes = np.where(matches.any(1), matches.argmax(1), -1)
        targets, val_signs = self._targets(codes).astype(float), 2.0 * self._targets(val_codes) - 1
        self.learning_rate_ = self._rate(rows)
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

        w, b = np.zeros((len(targets), rows.shape[1])), np.zeros(len(targets))
        best_accuracy, best_scores, last_gain = -1.0, np.zeros(0), 0
        for epoch in range(1, self.n_iters + 1):
            shuffle(order, rng.random_sample(len(codes)))
            bounds = starts.take(order), starts[1:].take(order)  # fetched ahead, so the loop need not wait
            for k, target in enumerate(targets):
                b[k] = ascend(values, columns, *bounds, target.take(order), w[k], b[k], *rates)
            scores = np.array([val @ weights for weights in w]) + b[:, None]
            accuracy = float(np.mean((scores[0] > 0 if len(w) == 1 else scores.argmax(0)) == val_codes))
            if accuracy > best_accuracy:
                last_gain = epoch
            # A small validation set ties often, and then the lower loss is the better model.
            if accuracy > best_accuracy or (accuracy == best_accuracy and loss(scores) < loss(best_scores)):
                best_accuracy, best_scores, self.best_epoch_ = accuracy, scores, epoch
                self.coef_, self.intercept_ = w.copy(), b.copy()
            if epoch - last_gain >= self.patience:
                break
        self.n_iter_, self.validation_accuracy_ = epoch, best_accuracy
        return self

    def _rate(self, X: sparse.csr_array) -> float:
        if self.learning_rate != "auto":
            return float(self.learning_rate)
        energy = max(float(X.data @ X.data), 1.0)
        # Beyond 2 / |x|² a single step overshoots its own example.
        rate = min(EPOCH_TRAVEL / energy, 2 * X.shape[0] / energy, 0.25)
        return float(f"{rate:.2g}")


@dataclass(frozen=True)
class Trial:
    grid: str  # "zero", "linear" or "log"
    regularizator: float
    accuracy: float
    epochs: int


@dataclass(frozen=True)
class Search:
    trials: list[Trial]
    stopped_early: bool  # the linear grid ran out of patience before it ran out of values

    @property
    def best(self) -> Trial:
        """The most accurate trial, and among equals the one tried first."""
        return max(self.trials, key=lambda trial: trial.accuracy)


def find_best_regularizator(
    X: Matrix,
    y: np.ndarray,
    X_val: Matrix | None = None,
    y_val: np.ndarray | None = None,
    *,
    estimator: CustomLogisticRegression | None = None,
    patience: int = 5,
) -> Search:
    """Try λ = 0, the linear grid until `patience` trials in a row gain nothing, and the logarithmic grid."""
    model = clone(estimator or CustomLogisticRegression())
    if not isinstance(model.random_state, Integral):  # every trial must see one split and one order
        model.set_params(random_state=check_random_state(model.random_state).randint(2**31))

    def trial(grid: str, value: float) -> Trial:
        model.set_params(regularizator=value).fit(X, y, X_val, y_val)
        return Trial(grid, value, model.validation_accuracy_, model.n_iter_)

    zero = trial("zero", 0.0)
    linear: list[Trial] = []
    for value in LINEAR_GRID:
        linear.append(trial("linear", value))
        if len(linear) - 1 - np.argmax([done.accuracy for done in linear]) >= patience:
            break
    return Search(
        [zero, *linear, *(trial("log", value) for value in LOG_GRID)], len(linear) < len(LINEAR_GRID)
    )
