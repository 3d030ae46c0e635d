"""A model as one zip file that is read without running any of its content.

model.json   the format's version, and the object as a tree of tagged values
N.npy        an array
N/…          a checkpoint's files, in an exported model
N.skops      another library's or a user's object, in an exported model
N.pickle     the same in a results folder, where it need only be read by the one who made it

Our objects are stored as their class's name and their attributes. Renaming either needs a migration here.
"""

import importlib
import json
import pickle
import tempfile
import weakref
import zipfile
from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from ekthesi.workflow.errors import InputError
from ekthesi.workflow.files import atomic
from ekthesi.workflow.imports import allow_users_modules

FORMAT = 1
OURS = (
    "ekthesi.models.",
    "ekthesi.workflow.tasks.",
    "ekthesi.workflow.training.pipeline",
    "ekthesi.workflow.serving.saved",
)
SPARSE = {"csr": sparse.csr_array, "csc": sparse.csc_array}
Trust = bool | Collection[str]


def save(model: Any, path: Path, portable: bool = False) -> int:
    """Returns the size that it has when `portable`, with the files that it refers to inside it."""
    with atomic(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        writer = _Writer(archive, portable)
        content = json.dumps({"format": FORMAT, "model": writer.encode(model)}, ensure_ascii=False)
        archive.writestr("model.json", content, zipfile.ZIP_DEFLATED, 1)
    return path.stat().st_size + writer.outside


def load(path: Path, trust: Trust = False, own: bool = False) -> Any:
    """`trust` admits foreign types, all or those named. `own` is for a results folder's file, and admits pickles."""
    try:
        with zipfile.ZipFile(path) as archive:
            reader = _Reader(path, archive, trust, own)
            content = json.loads(archive.read("model.json"), object_hook=reader.checkpoint)
            if content["format"] > FORMAT:
                raise InputError(
                    f"{path} has format {content['format']}, and this ekthesi reads up to {FORMAT}. Upgrade it."
                )
            model = reader.decode(content["model"])
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror or error}.") from None
    except (zipfile.BadZipFile, KeyError, ValueError, TypeError) as error:
        raise InputError(f"{path} is not a whole ekthesi model ({error}). Export it again.") from None
    except (ImportError, AttributeError) as error:
        raise InputError(
            f"{path} needs code that is not here ({error}). Install it, or put it in the current folder."
        ) from None
    if reader.unpacked:
        weakref.finalize(model, reader.unpacked.cleanup)
    return model


def is_model(path: Path) -> bool:
    return zipfile.is_zipfile(path) and zipfile.Path(path, "model.json").exists()


class _Writer:
    def __init__(self, archive: zipfile.ZipFile, portable: bool) -> None:
        self.archive, self.portable = archive, portable
        self.folders: dict[Path, str] = {}
        self.outside = 0

    def encode(self, value: Any) -> Any:
        kind = type(value)
        if isinstance(value, np.generic):
            return value.item()
        if value is None or kind in (bool, int, float, str):
            return value
        if kind is list:
            return value if all(type(item) is str for item in value) else list(map(self.encode, value))
        if kind is tuple:
            return {"tuple": self.encode(list(value))}
        if kind is dict:
            return {"dict": [self.encode(list(value)), self.encode(list(value.values()))]}
        if isinstance(value, np.ndarray):
            if value.dtype.hasobject:
                return {"objects": [self.encode(value.ravel().tolist()), value.shape]}
            with self.archive.open(name := self._name(".npy"), "w", force_zip64=True) as file:
                np.save(file, value, allow_pickle=False)
            return {"array": name}
        if sparse.issparse(value) and value.format in SPARSE:
            return {
                "sparse": [value.format, self.encode((value.data, value.indices, value.indptr)), value.shape]
            }
        if isinstance(value, Path):
            return self._folder(value)
        if kind.__module__.startswith(OURS):
            return {"object": [kind.__module__, kind.__name__, self.encode(value.__getstate__() or {})]}
        return self._foreign(value)

    def _name(self, ending: str) -> str:
        return f"{len(self.archive.filelist)}{ending}"

    def _folder(self, folder: Path) -> dict[str, str]:
        from ekthesi.models.pretrained.checkpoint import FILES

        if folder not in self.folders:
            self.folders[folder] = name = self._name("/")
            for file in FILES:
                if self.portable:
                    self.archive.write(folder / file, name + file)
                else:
                    self.outside += (folder / file).stat().st_size
        return {"folder": self.folders[folder]} if self.portable else {"path": str(folder)}

    def _foreign(self, value: Any) -> dict[str, str]:
        if not self.portable:
            self.archive.writestr(name := self._name(".pickle"), pickle.dumps(value, 5))
            return {"pickle": name}
        import skops.io

        try:
            self.archive.writestr(name := self._name(".skops"), skops.io.dumps(value))
        except Exception as error:  # whatever the object's own hooks raise
            raise InputError(f"{type(value).__name__} cannot be stored without pickle: {error}") from None
        return {"skops": name}


class _Reader:
    def __init__(self, path: Path, archive: zipfile.ZipFile, trust: Trust, own: bool) -> None:
        self.path, self.archive, self.trust, self.own = path, archive, trust, own
        self.unpacked: tempfile.TemporaryDirectory[str] | None = None

    def checkpoint(self, value: dict[str, Any]) -> Any:
        """Checkpoints are found first, so that their tokenisers compile while the libraries load."""
        if "folder" in value:
            folder = self._folder(value["folder"])
        elif "path" in value and self.own:
            if not (folder := Path(value["path"])).is_dir():
                raise InputError(f"{self.path} needs the checkpoint in {folder}, which is gone. Retrain it.")
        else:
            return value
        from ekthesi.models.pretrained.reader import tokenizer_in

        tokenizer_in(folder)
        return folder

    def decode(self, value: Any) -> Any:
        if isinstance(value, list):
            return value if all(type(item) is str for item in value) else list(map(self.decode, value))
        if not isinstance(value, dict):
            return value
        ((tag, content),) = value.items()
        match tag:
            case "tuple":
                return tuple(self.decode(content))
            case "dict":
                return dict(zip(*self.decode(content), strict=True))
            case "objects":
                return np.fromiter(self.decode(content[0]), object).reshape(content[1])
            case "array":
                with self.archive.open(content) as file:
                    return np.lib.format.read_array(file, allow_pickle=False)
            case "sparse":
                matrix = SPARSE[content[0]](self.decode(content[1]), tuple(content[2]))
                matrix.check_format()
                return matrix
            case "object":
                return self._object(*content)
            case "skops":
                return self._skops(self.archive.read(content))
            case "pickle" if self.own:
                allow_users_modules()
                return pickle.loads(self.archive.read(content))
        raise InputError(
            f"{self.path} works only in its results folder. Write one to take away with ekthesi export."
        )

    def _object(self, module: str, name: str, state: Any) -> Any:
        kind = getattr(importlib.import_module(module), name) if module.startswith(OURS) else None
        if not isinstance(kind, type) or kind.__module__ != module:
            raise ValueError(f"{module}.{name} is not a part of a model")
        instance: Any = object.__new__(kind)
        getattr(instance, "__setstate__", vars(instance).update)(self.decode(state))
        return instance

    def _folder(self, name: str) -> Path:
        self.unpacked = self.unpacked or tempfile.TemporaryDirectory(prefix="ekthesi-")
        files = [file for file in self.archive.namelist() if file.startswith(name)]
        (folder,) = {Path(self.archive.extract(file, self.unpacked.name)).parent for file in files}
        return folder

    def _skops(self, content: bytes) -> Any:
        import skops.io

        types = skops.io.get_untrusted_types(data=content)
        trusted = types if self.trust is True else self.trust or ()
        if unknown := [name for name in types if name not in trusted]:
            raise InputError(
                f"{self.path} holds objects of {', '.join(unknown)}, and loading them can run their code. "
                "If you trust the file, add --trust (in Python, trust=True or a list of these names)."
            )
        if types:
            allow_users_modules()
        return skops.io.loads(content, trusted=types)
