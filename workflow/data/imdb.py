"""The Large Movie Review Dataset (Maas et al., 2011): its archive, its folder, or its packaged train half."""

import io
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
from isal import igzip, igzip_lib

from ekthesi.workflow.data.dataset import Dataset
from ekthesi.workflow.data.splits import hold_out_last, keys_of
from ekthesi.workflow.errors import InputError

CLASSES = ["neg", "pos"]
REVIEW = re.compile(r"(?:^|/)((train|test)/(neg|pos)/(\d+)_\d+)\.txt$")
COLUMNS = ("id", "split", "label", "number", "text")  # the groups of REVIEW, and the content
PLAIN = re.sub(rb"\s", b" ", bytes(range(256)).lower())
OFFICIAL_SIZE = 12_500  # reviews of each class in each half
CURE = "Delete it and run: snakemake download"


def _files(path: Path) -> Iterator[tuple[re.Match[str], bytes]]:
    if path.is_dir():
        for file in path.glob("*/*/*.txt"):
            if match := REVIEW.search(file.as_posix()):
                yield match, file.read_bytes()
        return
    stream = io.BytesIO(igzip.decompress(path.read_bytes()))
    with tarfile.open(fileobj=stream, mode="r:") as archive:
        for member in archive:
            if (match := REVIEW.search(member.name)) and member.isreg():
                yield match, stream.read(member.size)  # the stream stands at the member's content


def read_imdb(source: dict[str, Any]) -> Dataset:
    path = Path(source["file"])
    try:
        reviews = [(*match.groups(), content) for match, content in _files(path)]
        columns = {
            name: pa.array([r[i] for r in reviews], pa.large_string()) for i, name in enumerate(COLUMNS)
        }
    except (OSError, EOFError, tarfile.TarError, igzip_lib.IsalError) as error:  # type: ignore[misc]
        raise InputError(f"{path} is damaged ({error}). {CURE}") from None
    except pa.ArrowInvalid:
        raise InputError(f"{path} is damaged (a review is not UTF-8). {CURE}") from None
    rows = pa.table(columns).to_pandas().astype({"number": int})
    blocks = rows.groupby(["split", "label"])["number"]
    if len(blocks) < 4 or blocks.size().min() < 5:
        raise InputError(
            f"{path} lacks reviews in one of train/neg, train/pos, test/neg and test/pos. {CURE}"
        )
    official = all(sorted(numbers) == list(range(OFFICIAL_SIZE)) for _, numbers in blocks)
    rows = rows.sort_values(["split", "label", "number"], ascending=[False, True, True], ignore_index=True)
    return _dataset(rows, source, ["dev"], official)


def read_embedded_imdb(source: dict[str, Any]) -> Dataset:
    table = pd.read_csv(source["file"], keep_default_na=False, engine="pyarrow")
    rows = table[table["source"].str.lower() == "imdb"].reset_index(drop=True)
    rows["label"] = rows["label"].map(dict(enumerate(CLASSES)))
    rows["id"] = "embedded/" + rows["label"] + "/" + rows.groupby("label").cumcount().astype(str)
    return _dataset(rows.assign(split="train"), source, ["test", "dev"], official=False)


def _plain(review: bytes) -> bytes:
    """The reviews are in English, so case and spacing can be ignored byte by byte, which is much faster."""
    review = review.translate(PLAIN)
    return b" ".join(review.split()) if b"  " in review else review.strip()


def _dataset(rows: pd.DataFrame, source: dict[str, Any], made: list[str], official: bool) -> Dataset:
    for name in made:
        hold_out_last(rows, name, source[f"{name}_share"])
    rows["key"] = keys_of(map(_plain, pa.array(rows["text"]).cast(pa.large_binary()).to_pylist()))
    about = {"classes": CLASSES, "made_splits": made, "official": official}
    return Dataset(rows[["id", "split", "label", "key", "text"]], about)
