"""The Large Movie Review Dataset (Maas et al., 2011): its archive, its folder, or its packaged train half."""

import gzip
import re
import tarfile
import zlib
from pathlib import Path
from typing import Any

import pandas as pd

from ekthesi.workflow.data.about import Reading
from ekthesi.workflow.data.copies import text_keys, with_units
from ekthesi.workflow.data.near_copies import near_copies
from ekthesi.workflow.data.sources import text_files
from ekthesi.workflow.data.splits import hold_out_last, hold_out_stratified, shuffled
from ekthesi.workflow.errors import InputError

CLASSES = ["neg", "pos"]
REVIEW = re.compile(r"(?:^|/)((train|test)/(neg|pos)/(\d+)_\d+)\.txt$")
FILMS = re.compile(r"(?:^|/)(train|test)/urls_(neg|pos)\.txt$")  # line n is the address of review n's film
OFFICIAL_SIZE = 12_500  # reviews of each class in each half
CURE = "Delete it and run: snakemake download"


def _contents(path: Path) -> dict[str, str]:
    """The reviews and the lists of films, by name."""

    def wanted(name: str) -> bool:
        return bool(REVIEW.search(name) or FILMS.search(name))

    if path.is_dir():
        return {name: file.read_bytes().decode() for name, file in text_files(path).items() if wanted(name)}
    with gzip.open(path) as stream, tarfile.open(fileobj=stream, mode="r|") as archive:
        contents = {
            member.name: file.read().decode()
            for member in archive
            if wanted(member.name) and member.isreg() and (file := archive.extractfile(member))
        }
        stream.read()  # gzip checks its sum only at the end
    return contents


def read_imdb(source: dict[str, Any]) -> tuple[pd.DataFrame, Reading]:
    path = Path(source["file"])
    try:
        contents = _contents(path)
    except (OSError, EOFError, UnicodeError, tarfile.TarError, zlib.error) as error:
        raise InputError(f"{path} is damaged ({error}). {CURE}") from None
    rows = pd.DataFrame(
        [(*match.groups(), text) for name, text in contents.items() if (match := REVIEW.search(name))],
        columns=["id", "split", "label", "number", "text"],
    ).astype({"number": int})
    blocks = rows.groupby(["split", "label"])["number"]
    if len(blocks) < 4 or blocks.size().min() < 5:
        raise InputError(
            f"{path} lacks reviews in one of train/neg, train/pos, test/neg and test/pos. {CURE}"
        )
    official = all(sorted(numbers) == list(range(OFFICIAL_SIZE)) for _, numbers in blocks)
    rows = rows.sort_values(["split", "label", "number"], ascending=[False, True, True], ignore_index=True)
    films = {
        (*match.groups(), number): address
        for name, text in contents.items()
        if (match := FILMS.search(name))
        for number, address in enumerate(text.split())
    }
    film = [
        films.get(review, "") for review in zip(rows["split"], rows["label"], rows["number"], strict=True)
    ]
    rows = rows.assign(row=rows["id"] + ".txt", key=text_keys(rows["text"]), group=film if all(film) else "")
    rows = with_units(rows, near_copies(rows["text"], rows["key"].to_numpy()))
    if all(film):
        mixed = shuffled(rows[["split", "label", "key", "unit"]], 0).copy()
        hold_out_stratified(mixed, mixed["label"], "dev", source["dev_share"])
        rows["split"] = mixed["split"]
    else:
        hold_out_last(rows, "dev", source["dev_share"])
    return rows, _about(["dev"], official, all(film), near=True)


def read_embedded_imdb(source: dict[str, Any]) -> tuple[pd.DataFrame, Reading]:
    table = pd.read_csv(source["file"], keep_default_na=False, engine="pyarrow")
    rows = table[table["source"].str.lower() == "imdb"]
    rows = rows.assign(row=rows.index + 2, split="train", group="").reset_index(drop=True)
    rows["label"] = rows["label"].map(dict(enumerate(CLASSES)))
    rows["id"] = "embedded/" + rows["label"] + "/" + rows.groupby("label").cumcount().astype(str)
    for name in (made := ["test", "dev"]):
        hold_out_last(rows, name, source[f"{name}_share"])
    keys = text_keys(rows["text"])  # the split is by position, which near-duplicates would not change
    return with_units(rows.assign(key=keys), keys), _about(made, official=False, films=False, near=False)


def _about(made: list[str], official: bool, films: bool, near: bool) -> Reading:
    return {
        "classes": CLASSES,
        "official": official,
        "sheet": None,
        "columns": None,
        "made_splits": made,
        "skipped": {"no_text": 0, "no_label": 0},
        "small_classes": [],
        "groups": "films" if films else "unknown",
        "near_copies_sought": near,
    }
