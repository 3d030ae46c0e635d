"""A sentence that the numbers chose, before it is put into a language."""

from typing import Any, NamedTuple


class Finding(NamedTuple):
    key: str  # under `finding:` in prose.yaml
    values: dict[str, Any]


def found(key: str, *rows: Any, **values: Any) -> Finding:
    """The sentence may quote any field of `rows`. The last that has an interval gives `interval`."""
    fields: dict[str, Any] = {}
    for row in rows:
        fields |= row
        for low, high in (("ci_low", "ci_high"), ("score_low", "score_high")):
            if low in row:
                fields["interval"] = (row[low], row[high])
    return Finding(key, fields | values)
