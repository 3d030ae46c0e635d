"""A language's sentences, and the one place where a number is formatted."""

import datetime
import string
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml
from babel import Locale, UnknownLocaleError
from babel.dates import format_date
from babel.lists import format_list
from babel.numbers import parse_pattern
from markupsafe import Markup, escape

from ekthesi.report.errors import TextError
from ekthesi.report.outline import KINDS

PATTERNS = {
    "int": "#,##0",
    "f1": "#,##0.0",
    "f2": "#,##0.00",
    "f3": "#,##0.000",
    "f4": "#,##0.0000",
    "number": "#,##0.######",
    "pct0": "0%",
    "pct": "0.0%",
    "pct2": "0.00%",
}
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
MISSING = "–"
PLURALS = {"zero", "one", "two", "few", "many", "other"}
FILES = ("labels", "page", "prose")
Formats = Callable[[str], Callable[[Any], Any] | None]  # finds the formats that only some sentences have


def read_text(path: Path) -> dict[str, Any]:
    """A file's entries under dotted keys. The forms of a plural, or of a model's name, are one entry."""

    def flatten(entries: Any, prefix: str) -> dict[str, Any]:
        if isinstance(entries, list) or (isinstance(entries, str) and not prefix):
            raise TextError(
                f"{path}: '{prefix[:-1]}' is not written as `key: sentence`. Put the sentence in quotes."
            )
        if (
            not isinstance(entries, dict)
            or ({"other"} < set(entries) <= PLURALS)
            or (prefix.startswith("model.") and prefix != "model." and "name" in entries)
        ):
            return {prefix[:-1]: entries}
        return {k: v for key, entry in entries.items() for k, v in flatten(entry, f"{prefix}{key}.").items()}

    try:
        return flatten(yaml.load(path.read_bytes(), yaml.CBaseLoader) or {}, "")
    except yaml.YAMLError as error:
        raise TextError(f"{path} is not valid YAML: {error}") from None


def read_entries(folders: Sequence[Path], code: str, files: Sequence[str] = FILES) -> dict[str, Any]:
    """A later folder overrides an earlier one entry by entry, so it need hold only what it changes."""
    paths = [folder / code / f"{name}.yaml" for folder in folders for name in files]
    return {key: entry for path in paths if path.exists() for key, entry in read_text(path).items()}


def available(folders: Sequence[Path]) -> list[str]:
    """The languages are the folders that hold texts."""
    found = (path for folder in folders for name in FILES for path in folder.glob(f"*/{name}.yaml"))
    return sorted({path.parent.name for path in found})


def locale_of(code: str) -> Locale:
    try:
        return Locale.parse(code.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        raise TextError(
            f"'{code}' is not a language's code. Name its folder as in 'fr' or 'pt-BR'."
        ) from None


class Language:
    def __init__(self, code: str, folders: Sequence[Path], files: Sequence[str] = FILES) -> None:
        self.code = code
        self.locale = locale_of("en-GB" if code == "en" else code)  # for "2 January" and "a, b and c"
        self.entries = read_entries(folders, code, files)
        # A sentence that this run does not need must not go missing unnoticed either.
        if missing := [key for key in read_entries(folders[:1], "en", files) if not self.entries.get(key)]:
            raise TextError(
                f"{folders[-1] / code} has no text for: {', '.join(missing)}. "
                f"Translate these entries of {folders[0] / 'en'}."
            )
        self.patterns = {name: parse_pattern(pattern) for name, pattern in PATTERNS.items()}
        self.cases = self.under("any_model")
        self.gender = self.cases.pop("gender", "n")
        self.used: set[str] = set()

    def choose(self, text: Mapping[str, str] | None) -> str | None:
        """A text from the config, in another language if it lacks this one."""
        return (text.get(self.code) or next(iter(text.values()))) if text else None

    def model(self, name: str) -> str | dict[str, str] | None:
        self.used.add(f"model.{name}")
        return self.entries.get(f"model.{name}")

    def has(self, key: str) -> bool:
        return key in self.entries

    def under(self, group: str) -> dict[str, Any]:
        prefix = f"{group}."
        return {
            key.removeprefix(prefix): entry for key, entry in self.entries.items() if key.startswith(prefix)
        }

    def label(self, key: str, /, **values: Any) -> str:
        """Plain text, for figures."""
        return self._fill(key, values, None, str)

    def t(self, key: str, formats: Formats | None = None, /, **values: Any) -> Markup:
        """HTML. The sentence may hold markup; the values are escaped."""
        return Markup(self._fill(key, values, formats, escape))

    def _fill(
        self, key: str, values: dict[str, Any], formats: Formats | None, protect: Callable[[Any], str]
    ) -> str:
        if not self.entries.get(key):
            raise TextError(
                f"There is no text for '{key}' in templates/{self.code}/. Add it to prose.yaml or labels.yaml."
            )
        self.used.add(key)
        sentence = self.entries[key]
        try:
            if isinstance(sentence, dict):
                sentence = sentence.get(self.locale.plural_form(values["count"]), sentence["other"])
            pieces = []
            for literal, name, spec, _ in string.Formatter().parse(sentence):
                pieces.append(literal)
                if name is not None:
                    value = values.get(name, name) if spec in KINDS else values[name]
                    special = formats(spec) if formats and spec else None
                    pieces.append(protect(special(value) if special else self.format(value, spec)))
        except (KeyError, TypeError, ValueError) as error:
            raise TextError(
                f"The text '{key}' in templates/{self.code}/ has a wrong placeholder ({error}); "
                f"it may use: {', '.join(values)}."
            ) from None
        return "".join(pieces)

    def format(self, value: Any, spec: str | None) -> Any:
        if value is None:
            return MISSING
        if not spec:
            return value
        if spec in self.patterns:
            text = self.patterns[spec].apply(float(value), self.locale).replace("-", "−")
            return text if text.strip("−0.,%") else text.lstrip("−")
        if not hasattr(self, f"_{spec}"):
            raise ValueError(f"unknown format '{spec}'")
        return getattr(self, f"_{spec}")(value)

    def _points(self, difference: float) -> str:
        """A gap between two shares, in percentage points."""
        return self.format(abs(difference) * 100, "f2" if 0 < abs(difference) < 0.001 else "f1")

    def _signed(self, difference: float) -> str:
        text = self.format(difference * 100, "f1")
        return f"+{text}" if difference > 0 and text.strip("0.,") else text

    def _interval(self, ends: Sequence[float]) -> str:
        return "–".join(self.format(end * 100, "f1") for end in ends)

    def _between(self, ends: Sequence[float]) -> str:
        """An interval of differences, in which a dash would read as a minus."""
        return self.label("between", low=self._signed(ends[0]), high=self._signed(ends[1]))

    def _rounded(self, value: float) -> str:
        return self.format(float(f"{value:.2g}"), "number")

    def _range(self, ends: Sequence[float]) -> str:
        return "–".join(self.format(end, "int") for end in dict.fromkeys(ends))

    def _p_value(self, p: float) -> str:
        if p < 0.001:
            return f"<\u00a0{self.format(0.001, 'f3')}"
        return self.format(min(p, 0.049) if p < 0.05 else p, "f3")  # 0.0499 must not print as 0.050

    def _p(self, p: float) -> str:
        return f"p\u00a0{'' if p < 0.001 else '=' + chr(0xA0)}{self._p_value(p)}"

    def _scientific(self, value: float) -> str:
        if value == 0 or abs(value) >= 0.001:
            return self.format(float(f"{value:.3g}") if abs(value) < 1 else value, "number")
        mantissa, exponent = f"{value:.2e}".split("e")
        factor = "" if float(mantissa) == 1 else f"{self.format(float(mantissa), 'number')}×"
        return f"{factor}10{str(int(exponent)).translate(SUPERSCRIPTS)}"

    def _time(self, seconds: float) -> str:
        if seconds >= 120:
            return self.label("unit.minutes", value=self.format(seconds / 60, "f1"))
        return self.label(
            "unit.seconds",
            value=self.format(seconds, "f2" if seconds < 1 else "f1" if seconds < 10 else "int"),
        )

    def _bytes(self, size: float) -> str:
        return (
            f"{self.format(size / 1e6, 'f1')}\u00a0MB"
            if size >= 1e6
            else f"{self.format(size / 1e3, 'f1')}\u00a0kB"
        )

    def _date(self, iso: str) -> str:
        return format_date(datetime.date.fromisoformat(iso), "long", self.locale)

    def _list(self, items: Sequence[str]) -> Markup:
        return Markup(format_list([str(escape(item)) for item in items], locale=self.locale))
