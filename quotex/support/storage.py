"""Atomic writes, and the two versioned formats that the project stores: JSON, and arrays with JSON."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from quotex.support.errors import QuotexError

if TYPE_CHECKING:  # `import quotex` must not load NumPy, whose number of threads is fixed when it loads
    import numpy as np

_HEADER = "header.json"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of `path` only if the block succeeds.

    A link is written through, an old file's permissions are kept, and a device or a pipe is written in place.
    """
    if is_stream(path):
        yield path
        return
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        yield draft
        if path.is_file():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def is_stream(path: Path) -> bool:
    """Whether it is a device or a pipe, such as `/dev/stdout`, which must not be replaced by a file."""
    return path.exists() and not (path.is_file() or path.is_dir())


def write_text(path: Path, text: str) -> None:
    """Write UTF-8, with the line ends as they are."""
    with replacing(path) as draft:
        draft.write_bytes(text.encode())


def fingerprint(value: Any) -> str:
    """A short hash of bytes, or of anything that JSON can hold."""
    data = value if isinstance(value, bytes) else json.dumps(value, sort_keys=True).encode()
    return hashlib.sha256(data).hexdigest()[:16]


def write_json(path: Path, kind: str, content: Mapping[str, Any], version: int = 1) -> None:
    """Write one top-level key a line: compact, and still readable in a diff."""
    entries = {"format": kind, "version": version, **content}
    lines = (f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in entries.items())
    write_text(path, "{\n" + ",\n".join(lines) + "\n}\n")


def read_json(path: Path, kind: str, remedy: str, version: int = 1) -> dict[str, Any]:
    """What `write_json` wrote. `remedy` ends the message if the file is unusable."""
    with _explaining(path, kind, remedy):
        return _checked(json.loads(path.read_bytes()), path, kind, version)


def write_arrays(
    path: Path, kind: str, header: Mapping[str, Any], arrays: Mapping[str, np.ndarray], version: int = 1
) -> None:
    """Write an `.npz` file with a JSON header. Members carry no date, so equal content gives equal bytes."""
    import numpy as np

    with replacing(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        content = json.dumps({"format": kind, "version": version, **header}, ensure_ascii=False)
        archive.writestr(zipfile.ZipInfo(_HEADER), content, zipfile.ZIP_DEFLATED)
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w") as member:
                np.lib.format.write_array(member, array, allow_pickle=False)


def read_arrays(path: Path, kind: str, remedy: str, version: int = 1) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """The header and the arrays that `write_arrays` wrote. `remedy` ends the message if the file is unusable."""
    import numpy as np

    with _explaining(path, kind, remedy), np.lib.npyio.NpzFile(path, allow_pickle=False) as archive:  # type: ignore[arg-type]
        header = _checked(json.loads(bytes(archive[_HEADER])), path, kind, version)
        return header, {name: archive[name] for name in archive.files if name != _HEADER}


def write_weights(path: Path, kind: str, header: Mapping[str, Any], weights: Mapping[str, np.ndarray]) -> None:
    """Write arrays in half precision."""
    write_arrays(path, kind, header, {name: array.astype("float16") for name, array in weights.items()})


def rounded(weights: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Weights as they are after `write_weights`, ready to compute with. Every published score comes from these."""
    return {name: array.astype("float16").astype("float32") for name, array in weights.items()}


def _checked(content: Any, path: Path, kind: str, version: int) -> dict[str, Any]:
    if content["format"] != kind:
        raise ValueError(f"its format is {content['format']!r}")
    if content["version"] > version:
        raise QuotexError(f"{path} has format version {content['version']}, newer than {version}. Upgrade quotex.")
    return dict(content)


@contextmanager
def _explaining(path: Path, kind: str, remedy: str) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise QuotexError(f"The {kind} file {path} is missing. {remedy}") from None
    except (ValueError, KeyError, TypeError, EOFError, NotImplementedError, zipfile.BadZipFile, zlib.error) as error:
        raise QuotexError(f"The {kind} file {path} is damaged ({error}). {remedy}") from None
