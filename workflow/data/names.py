"""When two names, labels or texts are the same."""

import unicodedata

from ekthesi.models.text.spelling import fold

TEXT_NAMES = {"text", "κειμενο"}
JOINT = "|"  # between a text's labels, where one cell holds them all
TYPOGRAPHY = {"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-", "−": "-"}
TYPOGRAPHY |= dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")  # invisible, and pasted in unawares


def normal(name: str) -> str:
    """A name, label or text without its differences of case, spacing, Greek accent or typography."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", name)
        for typeset, typed in TYPOGRAPHY.items():  # many times faster than str.translate
            name = name.replace(typeset, typed)
    name = fold(name)
    spaced_once = name.isprintable() and "  " not in name  # as most are, and splitting a long text is slow
    return name.strip() if spaced_once else " ".join(name.split())


def heading(name: str) -> str:
    """A column's name, in which spaces and underscores do not count either."""
    return normal(name).replace(" ", "").replace("_", "")
