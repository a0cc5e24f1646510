"""gzip, ZIP and tar files. Each file inside is unpacked to a temporary one, and read as any other."""

import gzip
import stat
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, Any

from quotex.formats.read import finding
from quotex.formats.read.sources import Allowance, Source, reading_as
from quotex.support.errors import QuotexError

# A file may unpack to this many times its size, or to the smallest limit if that is more.
GROWTH_LIMIT = 100
SMALLEST_LIMIT = 250_000_000
DEPTH_LIMIT = 4
_CHUNK = 1 << 20
_OFFICE_FOLDERS = {"word/": ".docx", "xl/": ".xlsx"}


@dataclass(frozen=True)
class _Member:
    name: PurePath
    size: int
    open: Callable[[], Any]
    is_link: bool


def read_gzip(source: Source) -> Iterator[Source]:
    suffix = PurePath(source.name).with_suffix("").suffix.lower() if source.suffix == ".gz" else source.suffix
    inner = replace(_inside(source), suffix=".tar" if suffix == ".tgz" else suffix)
    with _unpacked(inner, partial(gzip.open, source.path), "gzip file") as copy:
        yield copy


def read_zip(source: Source) -> Iterator[Source]:
    with reading_as("ZIP archive"):
        archive = zipfile.ZipFile(source.path)
    with archive:
        names = archive.namelist()
        if "[Content_Types].xml" in names or names[:1] == ["mimetype"]:
            yield replace(source, suffix=_office_suffix(names))
            return
        members = [
            _Member(_zip_name(info), info.file_size, partial(_open_zipped, archive, info), _is_link(info))
            for info in archive.infolist()
            if not info.filename.endswith(("/", "\\"))
        ]
        yield from _members(source, members, "file of a ZIP archive")


def read_tar(source: Source) -> Iterator[Source]:
    with reading_as("tar archive"), tarfile.open(source.path, "r:") as archive:
        members = [
            _Member(PurePosixPath(info.name), info.size, partial(archive.extractfile, info), not info.isfile())
            for info in archive
            if not info.isdir()
        ]
        yield from _members(source, members, "file of a tar archive")


def check_size(source: Source) -> None:
    """Hold a DOCX or XLSX file, which is a ZIP archive that a library unpacks, to the same limit."""
    with zipfile.ZipFile(source.path) as archive:
        size = sum(info.file_size for info in archive.infolist())
    if size > _limit(source):
        raise _too_large()


def _members(source: Source, members: Sequence[_Member], what: str) -> Iterator[Source]:
    """Those that would be read in a folder, in the same order."""
    inside = _inside(source)
    kept = [member for member in members if not any(map(finding.is_litter, member.name.parts))]
    if not kept:
        source.notices.pass_over(source.name, "the archive is empty")
    pages = finding.page_names(str(member.name) for member in kept)
    told = set()
    for member in sorted(kept, key=lambda member: member.name.parts):
        refusal = _why_not(member, pages, source)
        if refusal is None:
            name = f"{source.name}/{member.name}"
            inner = replace(inside, name=name, suffix=member.name.suffix.lower())
            try:
                with _unpacked(inner, member.open, what, member.size) as copy:
                    yield copy
            except (QuotexError, OSError) as error:
                source.notices.fail(name, error)
        elif refusal not in told:
            told.add(refusal)
            path, reason = refusal
            source.notices.pass_over(f"{source.name}/{path}", reason)


def _why_not(member: _Member, pages: set[str], source: Source) -> tuple[PurePath, str] | None:
    """The member or the folder above it that is passed over, with the reason."""
    for folder in reversed(member.name.parents):
        reason = finding.why_not_folder(PurePath(folder), pages) if folder.name != ".." else None
        if reason:
            return folder, reason
    reason = "it is a link" if member.is_link else finding.why_not_file(member.name.name, source.is_wanted)
    return (member.name, reason) if reason else None


def _inside(source: Source) -> Source:
    if source.depth == DEPTH_LIMIT:
        raise QuotexError(f"it lies inside {DEPTH_LIMIT} archives, which is the limit; unpack it yourself")
    return replace(source, depth=source.depth + 1, allowance=source.allowance or Allowance(_limit(source)))


def _limit(source: Source) -> int:
    return max(SMALLEST_LIMIT, GROWTH_LIMIT * source.path.stat().st_size)


@contextmanager
def _unpacked(source: Source, open_packed: Callable[[], Any], what: str, size: int = 0) -> Iterator[Source]:
    """A copy under a name of ours, so that no name in an archive decides where anything is written."""
    allowance = source.allowance
    assert allowance is not None
    if size > allowance.left:
        raise _too_large()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "unpacked"
        with path.open("wb") as copy:
            for chunk in _chunks(open_packed, what):
                allowance.left -= len(chunk)
                if allowance.left < 0:
                    raise _too_large()
                copy.write(chunk)
        yield replace(source, path=path)


def _chunks(open_packed: Callable[[], Any], what: str) -> Iterator[bytes]:
    with reading_as(what), open_packed() as packed:
        yield from iter(partial(packed.read, _CHUNK), b"")


def _too_large() -> QuotexError:
    limit = f"{SMALLEST_LIMIT // 10**6} MB or {GROWTH_LIMIT} times the packed size, whichever is more"
    return QuotexError(f"it unpacks to more than the limit of {limit}; unpack it yourself")


def _open_zipped(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if info.flag_bits & 0x1:
        raise QuotexError("it is encrypted; unpack it yourself, with its password")
    return archive.open(info)


def _zip_name(info: zipfile.ZipInfo) -> PurePath:
    name = info.filename.replace("\\", "/")  # as PowerShell writes it
    if not info.flag_bits & 0x800:
        with suppress(UnicodeError):  # macOS writes UTF-8 without the flag that says so
            name = name.encode("cp437").decode()
    return PurePosixPath(name.lstrip("/"))


def _is_link(info: zipfile.ZipInfo) -> bool:
    return stat.S_ISLNK(info.external_attr >> 16)


def _office_suffix(names: Sequence[str]) -> str:
    for folder, suffix in _OFFICE_FOLDERS.items():
        if any(name.startswith(folder) for name in names):
            return suffix
    raise QuotexError("it is an office document of another kind; save it as .docx or .xlsx")
