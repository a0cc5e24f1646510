"""Fetch the third-party corpora that are not on this machine yet."""

import os
import shutil
import ssl
import subprocess
import sys
import tarfile
import tempfile
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from urllib.parse import urljoin, urlsplit

import pooch
import requests

from quotex.corpora import sources
from quotex.corpora.sources import SOURCES, Archive, Source
from quotex.support import paths
from quotex.support.errors import QuotexError

ANSWER_SECONDS = 8  # to connect; short, so that a machine without a network soon hears so
SILENCE_SECONDS = 15  # between two pieces of an answer
RETRIES = 2
CONDA_ANSWER_SECONDS = 30
CONDA_PROGRAMS = ("micromamba", "conda")
CONDA_CHANNEL = ("--override-channels", "-c", "conda-forge")

Route = Callable[[Sequence[Source], Path], None]  # it puts each source in its folder, below the given one
_FAILURES = (OSError, EOFError, subprocess.SubprocessError, tarfile.TarError, zipfile.BadZipFile, zlib.error)
_CAUSES = (  # the more particular come first
    (requests.exceptions.SSLError, "its certificate is not trusted; name the right ones in REQUESTS_CA_BUNDLE"),
    (requests.exceptions.Timeout, "no answer came in time"),
    (requests.exceptions.ConnectionError, "the connection failed"),
    (requests.exceptions.ChunkedEncodingError, "the download was cut short"),
)


class UnreachableError(QuotexError):
    """No route to a corpus answered."""


def fetch(names: Sequence[str], optional: Sequence[str] = ()) -> None:
    """Download the missing sources into `build/data`. An `optional` one that cannot be had is only reported.

    Each source is kept as soon as it is verified, whatever becomes of the others.
    """
    required = [SOURCES[name] for name in names]
    missing = [SOURCES[name] for name in dict.fromkeys([*names, *optional]) if sources.find(name) is None]
    downloads = _Downloads(paths.build() / "data")
    from_nltk = [source for source in missing if source.archive is None]
    if from_nltk:
        downloads.take_from_nltk(from_nltk, required)
    for source in missing:
        downloads.take_from_archives(source)
        if downloads.has(source):
            continue
        if source in required:
            raise downloads.error(source)
        print(f"Going on without {source.title}. {downloads.error(source)}", file=sys.stderr)


class _Downloads:
    """The folder of verified corpora, and what has gone wrong on the way to it."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.failures: dict[Source, list[str]] = defaultdict(list)
        self.discarded: set[Source] = set()

    def has(self, source: Source) -> bool:
        return (self.root / source.folder).exists()

    def take_from_archives(self, source: Source) -> None:
        for archive in source.archives():
            if not self.has(source):
                self._take([source], archive.address, partial(_unpack_archive, archive=archive))

    def take_from_nltk(self, wanted: Sequence[Source], required: Sequence[Source]) -> None:
        for source in wanted:
            self._take([source], "NLTK's server", by_nltk)
            if source in required and not self.has(source):
                break  # the package that must now be fetched holds the others too
        left = [source for source in wanted if not self.has(source)]
        if left:
            self._take(left, "conda-forge's nltk_data", by_conda)

    def error(self, source: Source) -> QuotexError:
        """Why a source is missing. Wrong files are no `UnreachableError`, which would let `make` go on."""
        failures = "; ".join(self.failures[source])
        remedy = f"set QUOTEX_DATA to a folder that holds {source.folder}"
        if source in self.discarded:
            return QuotexError(
                f"No source had the pinned files of {source.title} ({failures}). Try again, or {remedy}."
            )
        return UnreachableError(f"No source of {source.title} answered ({failures}). Check the network, or {remedy}.")

    def _take(self, wanted: Sequence[Source], place: str, route: Route) -> None:
        print(f"Fetching {', '.join(source.title for source in wanted)} from {place}", file=sys.stderr)
        self.root.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.root, prefix=".download-") as temporary:
            staging = Path(temporary)
            try:
                route(wanted, staging)
            except _FAILURES as error:
                for source in wanted:
                    self.failures[source].append(f"{place}: {error}")
                return
            for source in wanted:
                self._keep_if_right(source, staging, place)

    def _keep_if_right(self, source: Source, staging: Path, place: str) -> None:
        found = sources.checksum(source, staging)
        if found != source.checksum:
            self.discarded.add(source)
            self.failures[source].append(
                f"{place}: it has the checksum {found}, not {source.checksum}, and was discarded"
            )
            return
        destination = self.root / source.folder
        destination.parent.mkdir(parents=True, exist_ok=True)
        try:
            (staging / source.folder).rename(destination)
        except OSError:
            if not self.has(source):  # or else another run has fetched it meanwhile
                raise


def by_archive(wanted: Sequence[Source], staging: Path) -> None:
    """The route to one source through the first of its archives."""
    (source,) = wanted
    _unpack_archive(wanted, staging, source.archives()[0])


def by_nltk(wanted: Sequence[Source], staging: Path) -> None:
    """The route through the zip files on NLTK's server. NLTK's own downloader would refuse every proxy."""
    from nltk.downloader import Downloader

    for source in wanted:
        folder = staging / source.folder
        address = urljoin(Downloader.DEFAULT_URL, f"packages/corpora/{folder.name}.zip")
        _unzip(_download(address, staging), folder.parent)


def by_conda(wanted: Sequence[Source], staging: Path) -> None:
    """The route through conda-forge's package of all NLTK's corpora."""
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
        zipped = installed.with_name(f"{installed.name}.zip")
        if installed.is_dir():
            shutil.copytree(installed, staging / source.folder, copy_function=shutil.copyfile)
        elif zipped.exists():
            _unzip(zipped, (staging / source.folder).parent)


def _unzip(file: Path, folder: Path) -> None:
    with zipfile.ZipFile(file) as archive:
        archive.extractall(folder)


def _unpack_archive(wanted: Sequence[Source], staging: Path, archive: Archive) -> None:
    """Copy out the plain files of one folder. Before Python 3.11.4, `tarfile` itself cannot unpack safely."""
    (source,) = wanted
    destination = (staging / source.folder).resolve()
    with tarfile.open(_download(archive.address, staging), "r|gz") as members:
        for member in members:
            below_top = PurePosixPath(member.name.partition("/")[2])
            if not member.isfile() or not below_top.is_relative_to(archive.folder):
                continue
            target = (destination / below_top.relative_to(archive.folder)).resolve()
            contents = members.extractfile(member)
            if contents and target.is_relative_to(destination):
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(contents.read())


def _download(address: str, folder: Path) -> Path:
    """The file at an address. It has no hash of its own, because GitHub may compress the same commit anew."""
    name = PurePosixPath(urlsplit(address).path).name
    store = pooch.create(folder, base_url="", registry={name: None}, urls={name: address}, retry_if_failed=RETRIES)
    # The system's certificates include those of a company's proxy, and the ones that come with requests do not.
    certificates = os.environ.get("REQUESTS_CA_BUNDLE") or ssl.get_default_verify_paths().cafile or True
    timeout = (ANSWER_SECONDS, SILENCE_SECONDS)
    downloader = pooch.HTTPDownloader(chunk_size=1 << 16, timeout=timeout, verify=certificates)
    pooch.get_logger().setLevel("WARNING")  # it would name the temporary files
    try:
        return Path(store.fetch(name, downloader=downloader))
    except requests.RequestException as error:
        raise OSError(_cause(error) + _proxy_note(address)) from error


def _cause(error: requests.RequestException) -> str:
    if error.response is not None:
        return f"the answer was {error.response.status_code} {error.response.reason}"
    return next((cause for kind, cause in _CAUSES if isinstance(error, kind)), str(error))


def _proxy_note(address: str) -> str:
    proxy = requests.utils.select_proxy(address, requests.utils.get_environ_proxies(address))
    if not proxy:
        return ""
    _, _, without_password = proxy.rpartition("@")
    return f", through the proxy {without_password} (see {urlsplit(address).scheme}_proxy and no_proxy)"
