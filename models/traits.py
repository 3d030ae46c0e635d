"""What the workflow needs to know about a kind of model. A class declares it, and subclasses inherit it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Traits:
    """An estimator's `traits` attribute. One without it gets these defaults, as far as its signature agrees.

    An estimator with traits may also have `describe()`, which returns what its report section shows.
    """

    kind: str = "other"  # its section is templates/models/{kind}.html.j2
    citations: tuple[str, ...] = ()  # full references, for the report's sources
    input: str | None = None  # a name in workflow/training/inputs.py; None leaves it to the config
    needs_dev: bool = False  # `fit` takes X_val and y_val
    random: bool = False  # another `random_state` gives another model, so it is trained several times
    slow: bool = False  # a fit takes minutes: one seed, no folds and, unless asked for, no learning curve
    tensorflow: bool = False
    pretrained: bool = False  # has the parameters `checkpoint`, `revision` and `folder`, and `resolve()`
    multilabel: bool = False  # `fit` also takes a boolean matrix of (texts, labels)
    margins: bool = False  # `decision_function` gives scores, which validation turns into probabilities
    options: tuple[str, ...] = ()  # the config keys that only this kind takes, such as "members"
