"""How much of a score on IMDb comes from reading the rating that some reviews state."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ekthesi.report.records import MaskedRow
from ekthesi.workflow.evaluation.outcomes import Outcomes

_NUMBER = r"(?:\b\d\d?(?:[.,]\d+)?|\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten)|\*+)"
_SCALE = r"(?:(?:10|5|4|ten|five|four)\b|\*+)"
RATING = rf"(?i){_NUMBER}(?: stars?)? ?(?:/|out of) ?{_SCALE}(?: stars)?|\b\d\d?(?:\.5)?[ -]stars?\b"
MODELS = 2


def masked_ratings(o: Outcomes) -> list[MaskedRow]:
    """For the leading models of ours that load without a neural network."""
    from ekthesi.workflow.serving.saved import load_saved

    texts = pa.array(o.dataset.texts()[o.held], pa.large_string())
    rated = np.flatnonzero(pc.match_substring_regex(texts, RATING))
    masked = pc.replace_substring_regex(texts.take(rated), RATING, " ").to_pylist()
    ours = [m for m in o.models if all(part["estimator"].startswith("models.") for part in o.parts(m))]
    light = sorted((m for m in ours if not o.is_neural(m)), key=lambda m: -o.saved(m, o.dev).value)
    rows: list[MaskedRow] = []
    for model in light[:MODELS] if masked else ():
        predicted = o.answers[model].predicted[o.held]
        predicted[rated] = load_saved(o.paths.model(model)).predict_proba(masked).argmax(1)
        before, after = o.saved(model, o.held), o.sample(o.held).score(o.metric, predicted)
        rows.append(
            {
                "model": model,
                "rated": len(rated),
                "score": before.value,
                "masked": after.value,
                **before.minus(after),
            }
        )
    return rows
