"""An estimator's settings are checked against the annotations of its `__init__`."""

from functools import cache
from typing import Annotated, Any, Literal, get_type_hints

import numpy as np
from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

Count = Annotated[int, Field(ge=1)]
Positive = Annotated[float, Field(gt=0)]
NonNegative = Annotated[float, Field(ge=0)]
Rate = Annotated[float, Field(ge=0, lt=1)]
Share = Annotated[float, Field(ge=0, le=1)]
Auto = Literal["auto"]
Seed = int | np.random.RandomState | None


@cache
def _checks(kind: Any) -> dict[str, TypeAdapter[Any]]:
    # A user's subclass may annotate as loosely as it likes, so only our own classes' annotations bind.
    hints: dict[str, Any] = {}
    for base in reversed(kind.__mro__):
        if base.__module__.startswith("ekthesi."):
            hints |= get_type_hints(base.__init__, include_extras=True)
    config = ConfigDict(strict=True, arbitrary_types_allowed=True)
    return {name: TypeAdapter(hint, config=config) for name, hint in hints.items() if name != "return"}


def check_settings(estimator: Any) -> None:
    kind: Any = type(estimator)
    for name, check in _checks(kind).items():
        if not hasattr(estimator, name):
            continue
        value = getattr(estimator, name)
        try:
            check.validate_python(value.item() if isinstance(value, np.generic) else value)
        except ValidationError as error:
            reasons = ", or ".join(dict.fromkeys(e["msg"].removeprefix("Input ") for e in error.errors()))
            raise ValueError(
                f"The '{name}' parameter of {kind.__name__} {reasons}. It is {value!r}."
            ) from None
