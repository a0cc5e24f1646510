"""Fetch the third-party corpora that are not on this machine yet."""

import http.client
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
import zipfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from quotex.corpora import sources
from quotex.corpora.sources import SOURCES, Source
from quotex.support import paths
from quotex.support.errors import QuotexError

# Together under a minute, so that a machine without a network hears so at once.
ANSWER_SECONDS = 8
CONDA_ANSWER_SECONDS = 30
CONDA_PROGRAMS = ("micromamba", "conda")
CONDA_CHANNEL = ("--override-channels", "-c", "conda-forge")

Route = Callable[[Sequence[Source], Path], None]
_FAILURES = (OSError, EOFError, http.client.HTTPException, subprocess.SubprocessError, tarfile.TarError)


class UnreachableError(QuotexError):
    """No route to a corpus answered."""


def fetch(names: Sequence[str], optional: Sequence[str] = ()) -> None:
    """Download the missing sources into `build/data`. An `optional` one that cannot be had is only reported."""
    missing = {name: SOURCES[name] for name in (*names, *optional) if sources.find(name) is None}
    from_nltk = [name for name, source in missing.items() if source.archive is None]
    groups = [(from_nltk, {"NLTK's downloader": by_nltk, "conda-forge's nltk_data": by_conda})] if from_nltk else []
    groups += [([name], {source.archive: by_archive}) for name, source in missing.items() if source.archive]
    for group, routes in groups:
        try:
            _fetch_by([missing[name] for name in group], routes)
        except UnreachableError as error:
            if set(group) & set(names):
                raise
            print(f"Going on without it. {error}", file=sys.stderr)


def _fetch_by(wanted: Sequence[Source], routes: Mapping[str, Route]) -> None:
    """Take the first route that answers. Nothing reaches its place before its checksum is right."""
    destination = paths.build() / "data"
    destination.mkdir(parents=True, exist_ok=True)
    titles, failures = ", ".join(source.title for source in wanted), []
    for name, route in routes.items():
        print(f"Fetching {titles} from {name}", file=sys.stderr)
        with tempfile.TemporaryDirectory(dir=destination, prefix=".download-") as temporary:
            staging = Path(temporary)
            try:
                route(wanted, staging)
            except _FAILURES as error:
                failures.append(f"{name}: {error}")
                continue
            for source in wanted:
                if (found := sources.checksum(source, staging)) != source.checksum:
                    raise QuotexError(
                        f"{source.title} from {name} has the checksum {found}, not {source.checksum}, and was "
                        "discarded. Try again, or put the pinned files in QUOTEX_DATA."
                    )
                (destination / source.folder).parent.mkdir(parents=True, exist_ok=True)
                if not (destination / source.folder).exists():  # another run may have fetched it meanwhile
                    (staging / source.folder).rename(destination / source.folder)
            return
    raise UnreachableError(
        f"No source of {titles} answered ({'; '.join(failures)}). "
        f"Set QUOTEX_DATA to a folder that holds {wanted[0].folder}."
    )


def by_archive(wanted: Sequence[Source], staging: Path) -> None:
    (source,) = wanted
    top = source.folder.split("/")[0]
    with (
        urllib.request.urlopen(str(source.archive), timeout=ANSWER_SECONDS) as response,
        tarfile.open(fileobj=response, mode="r|gz") as archive,
    ):
        for member in archive:
            member.name = f"{top}/{member.name.partition('/')[2]}"
            if member.isfile() and member.name.startswith(f"{source.folder}/"):
                archive.extract(member, staging, filter="data")


def by_nltk(wanted: Sequence[Source], staging: Path) -> None:
    from nltk.downloader import Downloader

    downloader = Downloader(download_dir=str(staging / "nltk_data"))
    # Without a network the downloader itself takes minutes to give up.
    urllib.request.urlopen(downloader.url, timeout=ANSWER_SECONDS).close()
    for source in wanted:
        if not downloader.download(Path(source.folder).name, quiet=True):
            raise OSError(f"the download of {source.title} failed")
        _unzip(staging / source.folder)


def by_conda(wanted: Sequence[Source], staging: Path) -> None:
    program = next(filter(None, map(shutil.which, CONDA_PROGRAMS)), None)
    if program is None:
        raise OSError("neither micromamba nor conda is installed")
    # The 4 GB that the package unpacks to stay inside `staging`, which is removed afterwards.
    environment = os.environ | {"MAMBA_ROOT_PREFIX": str(staging / "root"), "CONDA_PKGS_DIRS": str(staging / "cache")}

    def run(*arguments: str, timeout: float | None = None) -> None:
        command = [program, *arguments, *CONDA_CHANNEL, "nltk_data"]
        if subprocess.run(command, env=environment, capture_output=True, timeout=timeout).returncode:
            raise OSError(f"`{Path(program).name} {arguments[0]}` failed")

    run("search", timeout=CONDA_ANSWER_SECONDS)
    print("That package takes a few minutes, and 4 GB of disk meanwhile", file=sys.stderr)
    run("create", "--yes", "--no-deps", "--prefix", str(staging / "prefix"))
    for source in wanted:
        installed = staging / "prefix" / "lib" / source.folder
        _unzip(installed)
        shutil.copytree(installed, staging / source.folder, copy_function=shutil.copyfile)


def _unzip(folder: Path) -> None:
    """NLTK leaves some corpora zipped."""
    if not folder.is_dir():
        with zipfile.ZipFile(folder.with_suffix(".zip")) as archive:
            archive.extractall(folder.parent)
