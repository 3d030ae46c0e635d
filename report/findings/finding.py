"""A sentence that the numbers chose, before it is put into a language."""

from typing import Any, NamedTuple


class Finding(NamedTuple):
    key: str  # under `finding:` in prose.yaml
    values: dict[str, Any]


def found(key: str, *rows: Any, **values: Any) -> Finding:
    """The sentence may quote any field of `rows`. One that has an interval also gives `interval`."""
    fields = {name: value for row in rows for name, value in row.items()}
    for low, high in (("ci_low", "ci_high"), ("score_low", "score_high")):
        if low in fields:
            fields["interval"] = (fields[low], fields[high])
    return Finding(key, fields | values)
