"""Downloads, from a server of the test's own."""

import io
import os
import shutil
import tarfile
import threading
import zipfile
from collections import defaultdict
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pooch.core
import pytest
from nltk.downloader import Downloader

from experiments import __main__ as make
from quotex.corpora import download, sources
from quotex.corpora.sources import Source
from quotex.support.errors import QuotexError

PINNED = dict(sources.SOURCES)
# For each source, paths of the kind that its repository has: some that its checksum covers, and some that it must not.
REPOSITORIES = {
    "polnear": (
        ["data/train/text/a.txt", "data/dev/attributions/a_d473.ann", "data/test/text/b.txt"],
        ["data/annotator-training/text/c.txt", "data/parc3-replication/attributions/c_d473.ann", "README.md"],
    ),
    "bbc": (
        ["dataset/data_files/sport/001.txt", "dataset/data_files/tech/401.txt"],
        ["dataset/data_files/README.TXT", "dataset/dataset.csv", "model/get_data.py"],
    ),
    "onestop": (
        ["Texts-SeparatedByReadingLevel/Adv-Txt/climate change -adv.txt"],
        ["Texts-SeparatedByReadingLevel/Adv-Txt/.DS_Store", "Texts-SeparatedByReadingLevel/Ele-Txt/Amazon-ele.txt"],
    ),
    "wikinews": (["data/wikinews_2019.csv", "data/wikinews_2020.csv"], ["data/later.csv", "scrape_wikinews.R"]),
    "news-pt-br": (
        ["ciencia e tecnologia/1.txt", "esportes/1(1).txt"],
        ["__summarization__/ciencia e tecnologia/1.txt", "__summarization__/Load Dataset.ipynb", "README.md"],
    ),
    "fakebr": (["full_texts/true/1.txt"], ["full_texts/true-meta-information/1-meta.txt", "full_texts/fake/1.txt"]),
    "uner": (["pt_bosque-ud-dev.iob2"], ["pt_bosque-ud-dev.stats", ".github/workflows/sync.yml"]),
    "quotrees": (["quotrees-1.0-test.txt"], ["quotrees-1.0-test-without-nosubj.txt"]),
    "litbank": (
        ["quotations/tsv/a_brat.txt", "quotations/tsv/a_brat.ann", "coref/tsv/a_brat.ann"],
        ["quotations/tsv/.DS_Store", "coref/tsv/a_brat.txt", "entities/tsv/a_brat.tsv"],
    ),
}


class Handler(BaseHTTPRequestHandler):
    """It answers as a proxy too, since it looks only at an address's path."""

    def do_GET(self):
        self.server.requests.append(self.path)
        path = urlsplit(self.path).path
        mishap = self.server.mishaps[path].pop(0) if self.server.mishaps[path] else None
        if mishap == "silence":
            self.server.finished.wait()
        elif mishap == "busy":
            self.send_error(503)
        elif path not in self.server.files:
            self.send_error(404)
        else:
            data = self.server.files[path]
            self.send_response(200)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data[: len(data) // 2] if mishap == "cut" else data)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """It serves its `files`, by path, and stands in for every source."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy") or name == "QUOTEX_DATA"]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("QUOTEX_BUILD", str(tmp_path / "build"))
    monkeypatch.setattr(pooch.core, "time", SimpleNamespace(sleep=lambda seconds: None))
    monkeypatch.setattr(download, "CONDA_PROGRAMS", ())
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.address = f"http://127.0.0.1:{running.server_port}"
        running.files = {}
        running.mishaps = defaultdict(list)
        running.requests = []
        running.finished = threading.Event()
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(Downloader, "DEFAULT_URL", f"{running.address}/index.xml")
        for name, source in PINNED.items():
            archive = source.archive and f"{running.address}/{name}.tar.gz"
            mirrors = tuple(replace(mirror, address=f"{running.address}/mirror.tar.gz") for mirror in source.mirrors)
            monkeypatch.setitem(sources.SOURCES, name, replace(source, archive=archive, mirrors=mirrors))
        yield running
        running.finished.set()
        running.shutdown()


@pytest.fixture
def pin(tmp_path, monkeypatch):
    """Make a source's checksum that of exactly these files, whose paths start at the data folder."""

    def pin(name, source, files):
        root = tmp_path / "original"
        write(root, files)
        everything = replace(source, patterns=("**/*",))
        monkeypatch.setitem(sources.SOURCES, name, replace(source, checksum=sources.checksum(everything, root)))

    return pin


@pytest.fixture
def toy(server, pin):
    """A source of one file, with its archive on the server."""
    pin("toy", Source("Toy", "Toy/texts", ("*.txt",), "", f"{server.address}/toy.tar.gz"), {"Toy/texts/a.txt": "olá"})
    server.files["/toy.tar.gz"] = tar({"texts/a.txt": "olá"})


@pytest.fixture
def nltk_toy(server, pin):
    """Mac-Morpho as one file on the server. NLTK's other corpora are not there."""
    pin("mac_morpho", PINNED["mac_morpho"], {"nltk_data/corpora/mac_morpho/a.txt": "olá"})
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("mac_morpho/a.txt", "olá")
        archive.writestr("mac_morpho/README", "more")
    server.files["/packages/corpora/mac_morpho.zip"] = packed.getvalue()


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")


def tar(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(f"Repository-abc123/{name}")
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return packed.getvalue()


def text_of(name):
    return (sources.locate(name) / "a.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("way", ["download", "clone"])
@pytest.mark.parametrize("name", REPOSITORIES)
def test_a_repository_may_hold_more_than_its_checksum_covers(name, way, server, pin, tmp_path, monkeypatch):
    covered, others = REPOSITORIES[name]
    source = sources.SOURCES[name]
    top = source.folder.split("/")[0]
    pin(name, source, {f"{top}/{path}": path for path in covered})
    repository = {path: path for path in covered + others}
    if way == "clone":
        root = tmp_path / "clones"
        write(root / top, repository)
        monkeypatch.setenv("QUOTEX_DATA", str(root))
    else:
        root = tmp_path / "build" / "data"
        server.files[f"/{name}.tar.gz"] = tar(repository)
    download.fetch([name])
    assert sources.locate(name) == root / source.folder
    assert [file.read_text() for file in source.files(root)] == sorted(covered)


@pytest.mark.parametrize("first", [None, b"<html>Sign in to this network</html>", tar({"GloboQuotes/moved.txt": ""})])
def test_globoquotes_comes_from_its_second_source_when_the_first_fails(first, server, pin):
    files = {"corpus-globocom-cv.txt": "treino", "corpus-globocom-test.txt": "teste"}
    source = sources.SOURCES["globoquotes"]
    pin("globoquotes", source, {f"{source.folder}/{name}": text for name, text in files.items()})
    if first:
        server.files["/globoquotes.tar.gz"] = first
    server.files["/mirror.tar.gz"] = tar({f"qextractor/data/{name}": files.get(name, "") for name in [*files, "a.csv"]})
    download.fetch(["globoquotes"])
    assert (sources.locate("globoquotes") / "corpus-globocom-test.txt").read_text() == "teste"


def test_a_wrong_checksum_leaves_nothing_behind(server, toy, tmp_path):
    server.files["/toy.tar.gz"] = tar({"texts/a.txt": "changed"})
    with pytest.raises(QuotexError, match=r"checksum .* was discarded") as raised:
        download.fetch(["toy"])
    assert not isinstance(raised.value, download.UnreachableError)
    assert not list((tmp_path / "build" / "data").iterdir())


def test_an_archive_writes_only_inside_its_folder(server, toy, tmp_path):
    server.files["/toy.tar.gz"] = tar({"texts/a.txt": "olá", "texts/../../../stray.txt": "stray"})
    download.fetch(["toy"])
    assert text_of("toy") == "olá"
    assert not list(tmp_path.rglob("stray.txt"))


def test_unpacking_needs_nothing_that_python_3_11_2_lacks(toy, monkeypatch):
    for method in ("extract", "extractall"):  # they had no `filter`, and are unsafe without it
        monkeypatch.delattr(tarfile.TarFile, method)
    download.fetch(["toy"])
    assert text_of("toy") == "olá"


@pytest.mark.parametrize("mishap", ["silence", "busy", "cut"])
@pytest.mark.parametrize(("name", "path"), [("toy", "/toy.tar.gz"), ("mac_morpho", "/packages/corpora/mac_morpho.zip")])
def test_a_failed_download_is_tried_again(name, path, mishap, server, toy, nltk_toy, monkeypatch):
    if mishap == "silence":
        monkeypatch.setattr(download, "SILENCE_SECONDS", 0.5)
    server.mishaps[path] = [mishap]
    download.fetch([name])
    assert text_of(name) == "olá"
    assert server.requests.count(path) >= 2


def test_the_tries_end_and_the_message_names_the_cause(server, toy):
    server.mishaps["/toy.tar.gz"] = ["busy"] * 9
    with pytest.raises(download.UnreachableError, match="the answer was 503"):
        download.fetch(["toy"])
    assert len(server.requests) == 3


def test_a_required_corpus_is_kept_when_optional_ones_fail(server, toy, nltk_toy, capsys):
    server.files["/fakebr.tar.gz"] = tar({"full_texts/true/1.txt": "not the pinned text"})
    download.fetch(["mac_morpho"], ["machado", "fakebr", "mac_morpho", "toy"])
    assert text_of("mac_morpho") == text_of("toy") == "olá"
    messages = capsys.readouterr().err
    assert messages.count("Going on without") == 2
    assert "without Machado de Assis" in messages
    assert "without Fake.br" in messages


def test_a_required_corpus_is_kept_when_another_fails(nltk_toy):
    with pytest.raises(download.UnreachableError, match="No source of Floresta"):
        download.fetch(["mac_morpho", "floresta"])
    assert text_of("mac_morpho") == "olá"


def test_conda_brings_what_nltk_s_server_does_not(server, nltk_toy, tmp_path, monkeypatch, capsys):
    server.files.clear()
    original = tmp_path / "original" / "nltk_data"

    def micromamba(command, **options):
        if "--prefix" in command:
            shutil.copytree(original, Path(command[command.index("--prefix") + 1], "lib", "nltk_data"))
        return SimpleNamespace(returncode=0)

    monkeypatch.setattr(download, "CONDA_PROGRAMS", ("sh",))
    monkeypatch.setattr(download.subprocess, "run", micromamba)
    download.fetch(["mac_morpho"], ["machado"])
    assert text_of("mac_morpho") == "olá"
    assert capsys.readouterr().err.count("That package takes") == 1


@pytest.mark.parametrize("name", ["toy", "mac_morpho"])
def test_a_download_goes_through_the_proxy(name, server, toy, nltk_toy, monkeypatch):
    monkeypatch.setenv("http_proxy", server.address)
    download.fetch([name])
    assert text_of(name) == "olá"
    (request,) = server.requests
    assert request.startswith("http://")  # only a proxy is given the whole address


def test_a_failure_names_the_proxy_and_not_its_password(server, monkeypatch):
    monkeypatch.setattr(Downloader, "DEFAULT_URL", f"https://127.0.0.1:{server.server_port}/index.xml")
    monkeypatch.setenv("https_proxy", f"http://rui:secret@127.0.0.1:{server.server_port}")  # it opens no tunnels
    with pytest.raises(
        download.UnreachableError, match=r"through the proxy 127\.0\.0\.1:\d+ \(see https_proxy"
    ) as raised:
        download.fetch(["mac_morpho"])
    assert "secret" not in str(raised.value)


def test_two_runs_may_fetch_the_same_corpus_at_once(toy, monkeypatch):
    checksum = sources.checksum

    def overtaken(source, root):
        monkeypatch.setattr(sources, "checksum", checksum)
        download.fetch(["toy"])
        return checksum(source, root)

    monkeypatch.setattr(sources, "checksum", overtaken)
    download.fetch(["toy"])
    assert text_of("toy") == "olá"


def test_a_changed_file_in_the_user_s_folder_is_refused(toy, tmp_path, monkeypatch):
    write(tmp_path / "original", {"Toy/texts/a.txt": "changed"})
    monkeypatch.setenv("QUOTEX_DATA", str(tmp_path / "original"))
    with pytest.raises(QuotexError, match="differ from the pinned ones"):
        download.fetch(["toy"])


def test_with_no_source_a_named_corpus_is_an_error_and_bare_make_takes_the_sample(server, build, tiny_file, capfd):
    assert make.main(["all", "--corpus", "folhaquotes"]) == 1
    assert "No source of Mac-Morpho" in capfd.readouterr().err
    assert make.main(["all", "--settings", str(tiny_file)]) == 0
    assert "Going on with the invented `sample` corpus" in capfd.readouterr().err
    tables = (build / "results" / "sample" / "tables.md").read_text(encoding="utf-8")
    headings = [line for line in tables.splitlines() if line.startswith("## Table 5.")]
    assert len(headings) == 13
    assert all(heading.endswith("on sample (invented)") for heading in headings)


@pytest.mark.parametrize(
    ("step", "optional"), [("data", True), ("pretrain", True), ("windows", False), ("errors", False)]
)
def test_only_the_steps_that_read_the_pretraining_text_fetch_it(step, optional, monkeypatch):
    asked = []

    def stop(needed, extra):
        asked.extend([*needed, *extra])
        raise QuotexError("stopped before any download")

    monkeypatch.setattr(download, "fetch", stop)
    assert make.main([step, "--corpus", "folhaquotes"]) == 1
    assert "mac_morpho" in asked
    assert ("machado" in asked) == optional
