"""Estimators by import path: ours, which declare their traits, and anyone else's."""

import inspect
import sys
from typing import Any

from ekthesi.models.traits import Traits
from ekthesi.workflow.imports import imported

MACHINERY = (
    "memory",
    "folder",
    "scoring",
    "validation_fraction",
)  # the workflow's business, not the reader's


def build(path: str, params: dict[str, Any], random_state: int | None = None, **supplied: Any) -> Any:
    """`path` names a class, a function that returns an estimator, or an estimator.

    The seed and what is `supplied` are defaults for the parameters of those names. The latter go only to an
    estimator with traits, since another's `memory` or `scoring` may mean something else.
    """
    from sklearn.base import clone

    try:
        named = imported(path)
    except (ImportError, AttributeError) as error:
        raise ValueError(f"cannot import the estimator {path}: {error}") from None
    estimator = named() if callable(named) else clone(named)
    if missing := [method for method in ("fit", "get_params") if not hasattr(estimator, method)]:
        raise ValueError(f"{path} is not a scikit-learn estimator: it has no method {missing[0]}")
    allowed = estimator.get_params()
    if unknown := [key for key in params if key not in allowed]:
        name = path.rpartition(".")[2]
        raise ValueError(f"unknown parameter '{unknown[0]}' of {name}; allowed: {', '.join(allowed)}")
    defaults = {key: value for key, value in supplied.items() if key in allowed and declares(estimator)}
    if random_state is not None:
        defaults |= {
            key: random_state for key in seeds_of(estimator) if "__" not in key or allowed[key] is None
        }
    return estimator.set_params(**defaults | params)


def check(estimator: Any) -> None:
    """Raises what the estimator would about its settings, without data."""
    if declares(estimator):
        from ekthesi.models.settings import check_settings

        check_settings(estimator)
    elif type(estimator).__module__.startswith("sklearn."):
        try:
            estimator.fit(None, None)  # which looks at the settings before the data
        except Exception as error:
            if f"parameter of {type(estimator).__name__} must be" in str(error):
                raise


def seeds_of(estimator: Any) -> list[str]:
    """The parameters that seed it, or a step inside it."""
    return [key for key in estimator.get_params() if key.rpartition("__")[2] == "random_state"]


def declares(estimator: Any) -> bool:
    return isinstance(getattr(estimator, "traits", None), Traits)


def traits_of(estimator: Any) -> Traits:
    if declares(estimator):
        return estimator.traits
    # scikit-learn's own estimators that take X_val decide for themselves whether to stop early.
    validates = "X_val" in inspect.signature(estimator.fit).parameters
    return Traits(
        needs_dev=validates and not type(estimator).__module__.startswith("sklearn."),
        random=bool(seeds_of(estimator)),
    )


def resolved(estimator: Any) -> dict[str, Any]:
    """The value that each "auto" parameter took in fitting."""
    return {
        name: getattr(estimator, f"{name}_", value)
        for name, value in estimator.get_params(deep=False).items()
        if isinstance(value, str) and value == "auto"
    }


def settings_used(path: str, estimator: Any) -> dict[str, Any]:
    if declares(estimator):
        used = estimator.get_params(deep=False) | resolved(estimator)
        return {name: value for name, value in used.items() if name not in MACHINERY}
    # A library's long list of defaults is in its manual.
    defaults = build(path, {}).get_params()
    plain = (str, int, float, type(None))
    return {
        name: value
        for name, value in estimator.get_params().items()
        if repr(value) != repr(defaults.get(name))
        and all(isinstance(item, plain) for item in (value if isinstance(value, list | tuple) else [value]))
    }


def first_paragraph(path: str) -> str:
    """Of the docstring that the estimator's author wrote. Ours have sections of their own."""
    named = imported(path)
    if getattr(named, "__module__", "").startswith("ekthesi."):
        return ""
    own = named if callable(named) else sys.modules[path.rpartition(".")[0]]
    return " ".join(inspect.cleandoc(own.__doc__ or "").partition("\n\n")[0].split())
