"""Choosing settings by their validation score."""

from collections.abc import Callable
from typing import Any

from ekthesi.workflow.training.record import Trial

Settings = dict[str, Any]


class Trials:
    """Scores settings, and remembers them."""

    def __init__(self, score: Callable[[Settings], float]) -> None:
        self.score = score
        self.tried: list[Trial] = []

    def __call__(self, settings: Settings, series: str | None = None) -> float:
        for trial in self.tried:
            if (trial["settings"], trial["series"]) == (settings, series):
                return trial["score"]
        self.tried.append(
            {"settings": settings, "score": self.score(settings), "best": False, "series": series}
        )
        return self.tried[-1]["score"]

    def choose(self) -> Settings:
        """The best, and among equals the one tried first."""
        best = max(self.tried, key=lambda trial: trial["score"])
        best["best"] = True
        return best["settings"]


def climb(grid: dict[str, list[Any]], defaults: Settings, trial: Callable[[Settings], float]) -> None:
    """Move one parameter at a time along its values for as long as that gains, from its default or its middle."""
    best = {
        key: defaults[key] if defaults[key] in values else values[(len(values) - 1) // 2]
        for key, values in grid.items()
    }
    trial(best)
    for key, values in grid.items():
        start, tops = values.index(best[key]), []
        # Both ways, since a gain by chance on one side would hide a real one on the other.
        for way in (values[start + 1 :], values[:start][::-1]):
            top = best
            for value in way:
                if trial(top | {key: value}) <= trial(top):
                    break
                top = top | {key: value}
            tops.append(top)
        best = max(tops, key=trial)
