"""A linear support vector machine for each class against the rest, on word and character n-grams."""

from typing import Self

from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.utils import check_random_state

from ekthesi.models.base import ClassWeight, OneAgainstRest
from ekthesi.models.settings import Positive, Seed
from ekthesi.models.traits import Traits


class CharNgrams(OneAgainstRest):
    """The loss is the squared hinge. The seed only orders the solver's steps, towards the same answer."""

    traits = Traits(
        kind="char_ngrams",
        citations=(
            "Hsieh, Chang, Lin, Keerthi & Sundararajan (2008). A Dual Coordinate Descent Method for "
            "Large-scale Linear SVM. ICML.",
        ),
        input="characters",
        multilabel=True,
        margins=True,
    )

    def __init__(self, C: Positive = 0.3, class_weight: ClassWeight = None, random_state: Seed = 0) -> None:
        self.C = C
        self.class_weight = class_weight
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        from ekthesi.models.dual import solve

        rows, answers = self._training_data(X, y)
        targets = self._targets(answers)
        costs = self.C * self._costs(targets, self.class_weight)
        weights, self.intercept_ = solve(
            sparse.csr_array(rows), targets, costs, check_random_state(self.random_state)
        )
        self.coef_ = weights.T
        return self
