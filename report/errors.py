import difflib
from collections.abc import Iterable


class TextError(Exception):
    """Something is wrong with a sentence, a template or a note."""


def nearest(name: str, names: Iterable[str]) -> str:
    """A sentence for an error, if one of `names` is like `name`."""
    return "".join(f" Did you mean '{found}'?" for found in difflib.get_close_matches(name, list(names), 1))
