"""Writing results so that a reader finds a whole file or none."""

import json
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ekthesi.workflow.errors import InputError


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yields a scratch path, which replaces `path` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.part")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def own_files(folder: Path) -> Iterator[Path]:
    """Yields a scratch folder, whose files replace those that we last made in `folder`. Any others there stay."""
    folder.mkdir(parents=True, exist_ok=True)
    listing, stamp = folder / ".made", folder / ".snakemake_timestamp"
    earlier: list[str] = read_json(listing) if listing.exists() else []
    if stamp.exists() and not listing.exists():  # Snakemake emptied the folder just before a job filled it
        earlier = [f.name for f in folder.iterdir() if 0 < stamp.stat().st_mtime - f.stat().st_mtime < 600]
    with tempfile.TemporaryDirectory(".part", ".", folder) as scratch:
        yield Path(scratch)
        made = [str(file.relative_to(scratch)) for file in Path(scratch).rglob("*") if file.is_file()]
        refuse_to_overwrite(folder / name for name in made if name not in earlier)
        write_json(listing, sorted({*earlier, *made}))
        for name in earlier:
            (folder / name).unlink(missing_ok=True)
        for name in made:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).replace(folder / name)
        write_json(listing, sorted(made))


def refuse_to_overwrite(paths: Iterable[Path]) -> None:
    if foreign := next((path for path in paths if path.is_file()), None):
        raise InputError(
            f"{foreign} was not made by ekthesi, and the run would overwrite it. "
            "Move it, or choose another folder with --out DIR (with snakemake: --config results=DIR)."
        )


def folder_for_code(cache: Path, fingerprint: str) -> Path:
    """This code's own folder in a cache. What other code left there is of no use, and is deleted."""
    for stale in set(cache.glob("*/")) - {cache / fingerprint}:
        shutil.rmtree(stale)
    return cache / fingerprint


def _plain(value: Any) -> Any:
    if hasattr(value, "columns"):  # a table, whose missing numbers become null
        return value.astype(object).where(value.notna(), None).to_dict("records")
    return value.tolist() if hasattr(value, "tolist") else repr(value)


def write_json(path: Path, content: Any) -> None:
    with atomic(path) as scratch:
        scratch.write_text(json.dumps(content, default=_plain, ensure_ascii=False, indent=1), "utf-8")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())
