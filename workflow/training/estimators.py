"""Estimators by import path."""

import importlib
from typing import Any


def build(path: str, params: dict[str, Any], **where_accepted: Any) -> Any:
    """Make the estimator. `where_accepted` are defaults, such as the seed, for the parameters that it has."""
    module, _, name = path.rpartition(".")
    try:
        estimator = getattr(
            importlib.import_module(f"ekthesi.{module}" if module.startswith("models.") else module), name
        )()
    except (ImportError, AttributeError) as error:
        raise ValueError(f"cannot import the estimator {path}: {error}") from None
    if missing := [method for method in ("fit", "get_params") if not hasattr(estimator, method)]:
        raise ValueError(f"{path} is not a scikit-learn estimator: it has no method {missing[0]}")
    allowed = estimator.get_params(deep=False)
    if unknown := [key for key in params if key not in allowed]:
        raise ValueError(f"unknown parameter '{unknown[0]}' of {name}; allowed: {', '.join(allowed)}")
    return estimator.set_params(**{k: v for k, v in where_accepted.items() if k in allowed} | params)


def settings_used(estimator: Any) -> dict[str, Any]:
    """Its parameters, with the value that each "auto" took in fitting."""
    return {
        name: getattr(estimator, f"{name}_", value) if isinstance(value, str) and value == "auto" else value
        for name, value in estimator.get_params(deep=False).items()
    }
