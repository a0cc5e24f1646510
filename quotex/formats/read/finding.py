"""The files that names on a command line stand for: patterns, folders, links, pipes and standard input."""

import glob
import os
import re
import shutil
import stat
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from quotex.formats.read import kinds
from quotex.formats.read.sources import Notices
from quotex.support.errors import QuotexError

STDIN = "stdin"
# What systems, archivers, office programs and quotex itself leave in a folder.
_LITTER = re.compile(r"__MACOSX|\.DS_Store|Thumbs\.db|desktop\.ini|\._.*|~\$.*|\.~lock\..*|\..*\.(journal|lock)", re.I)
# How browsers end the name of the folder that holds a saved page's scripts and frames.
_PAGE_FOLDER = re.compile(r"(.+)[_-](files?|arquivos|ficheiros|archivos|fichiers|Dateien|bestanden|pliki|filer)")


def is_litter(name: str) -> bool:
    return bool(_LITTER.fullmatch(name))


def page_names(files: Iterable[str]) -> set[str]:
    """The saved pages among some paths, without their suffixes."""
    paths = map(PurePath, files)
    return {str(path.with_suffix("")) for path in paths if kinds.SUFFIXES.get(path.suffix.lower()) == "html"}


def why_not_folder(folder: PurePath, pages: set[str]) -> str | None:
    """The reason to pass over a folder that lies in a folder or an archive, if there is one."""
    if folder.name.startswith("."):
        return "it is hidden"
    beside_page = _PAGE_FOLDER.fullmatch(str(folder))
    if beside_page and beside_page[1] in pages:
        return "it holds a saved page's scripts and pictures"
    return None


def why_not_file(name: str, is_wanted: Callable[[str], bool]) -> str | None:
    """Likewise for a file."""
    if name.startswith("."):
        return "it is hidden"
    if not is_wanted(name):
        return "its suffix is not that of a known format"
    return None


@dataclass
class Finder:
    notices: Notices
    is_wanted: Callable[[str], bool]
    found: dict[str, os.stat_result] = field(default_factory=dict)  # every file and folder met, by name
    _first_names: dict[tuple[int, int], str] = field(default_factory=dict)

    def files(self, names: Sequence[str]) -> Iterator[Path | None]:
        """Each file once, in order. None stands for standard input."""
        for name in names:
            if name != "-":
                for path in self._expand(os.fspath(name)):
                    yield from self._visit(path)
            elif self._is_new_stdin():
                yield None

    def _expand(self, name: str) -> list[Path]:
        """The shells of Windows leave patterns to the program."""
        if os.path.lexists(name) or not any(sign in name for sign in "*?["):
            return [Path(name)]
        matches = [Path(match) for match in sorted(glob.glob(name, recursive=True))]  # noqa: PTH207
        if not matches:
            self.notices.fail(name, QuotexError("No such file, and none matches it as a pattern"))
        return [path for path in matches if not is_litter(path.name)]

    def _visit(self, path: Path) -> Iterator[Path]:
        try:
            status = path.stat()
            if not self._is_new(str(path), status):
                return
            if stat.S_ISDIR(status.st_mode):
                yield from self._walk(path)
            else:
                yield path
        except OSError as error:
            self.notices.fail(str(path), error)

    def _walk(self, folder: Path) -> Iterator[Path]:
        entries = sorted(path for path in folder.iterdir() if not is_litter(path.name))
        if not entries:
            self.notices.pass_over(str(folder), "the folder is empty")
        pages = page_names(map(str, entries))
        for path in entries:
            reason = self._why_not(path, pages)
            if reason:
                self.notices.pass_over(str(path), reason)
            else:
                yield from self._visit(path)

    def _why_not(self, path: Path, pages: set[str]) -> str | None:
        with suppress(OSError):  # a broken link fails when it is opened
            mode = path.stat().st_mode
            if stat.S_ISDIR(mode):
                return why_not_folder(path, pages)
            if not stat.S_ISREG(mode):
                return "it is a pipe or a device, which is read only when it is named"
        return why_not_file(path.name, self.is_wanted)

    def _is_new_stdin(self) -> bool:
        try:
            status = os.fstat(sys.stdin.fileno())
        except (OSError, AttributeError):  # a program put an object of its own there
            return True
        return self._is_new(STDIN, status)

    def _is_new(self, name: str, status: os.stat_result) -> bool:
        identity = (status.st_dev, status.st_ino)
        if status.st_ino and identity in self._first_names:  # some file systems number no file
            self.notices.pass_over(name, f"it was read already, as {self._first_names[identity]}")
            return False
        self._first_names[identity] = name
        self.found[name] = status
        return True


@contextmanager
def regular_file(path: Path | None) -> Iterator[Path]:
    """The path itself, or a temporary copy of a pipe or of standard input, which can be read only once."""
    if path and path.is_file() and not path.is_relative_to("/dev"):  # on macOS, /dev/stdin keeps its position
        yield path
        return
    with ExitStack() as stack:
        stream = stack.enter_context(path.open("rb")) if path else sys.stdin.buffer
        copy = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "input"
        with copy.open("wb") as file:  # Windows lets nobody open it again until it is closed
            shutil.copyfileobj(stream, file)
        yield copy
