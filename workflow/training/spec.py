"""All that decides how a model trains. The planner gives it to the job, so a change elsewhere retrains nothing."""

from typing import Any, Literal, TypedDict


class Spec(TypedDict):
    estimator: str
    params: dict[str, Any]
    input: str
    features: dict[str, Any]  # the featuriser's settings
    grid: dict[str, list[Any]]
    search: dict[str, Any] | None  # settings of the estimator's own search
    refit: bool
    members: list[str]
    glove: str | None
    metric: Literal["auto", "accuracy", "f1"]
    folds: bool | Literal["auto"]
    repeats: int
    curve_points: int
    seed: int
