"""Downloads, from a server of the test's own."""

import io
import tarfile
import threading
import zipfile
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from nltk.downloader import Downloader

from experiments import __main__ as make
from quotex.corpora import download, sources
from quotex.corpora.sources import Source
from quotex.support.errors import QuotexError


@pytest.fixture
def server(tmp_path, build, monkeypatch):
    """It serves `tmp_path`, and stands in for every source."""
    monkeypatch.delenv("QUOTEX_DATA", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as running:
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{running.server_port}"
        monkeypatch.setattr(Downloader, "DEFAULT_URL", f"{address}/index.xml")
        monkeypatch.setattr(download, "CONDA_PROGRAMS", ())
        for name, source in sources.SOURCES.items():
            monkeypatch.setitem(sources.SOURCES, name, replace(source, archive=source.archive and f"{address}/none"))
        yield address
        running.shutdown()


def pinned(tmp_path, monkeypatch, folder, archive=None):
    source = Source("Toy", folder, ("*.txt",), "", archive)
    (tmp_path / "original" / folder).mkdir(parents=True)
    (tmp_path / "original" / folder / "a.txt").write_text("olá", encoding="utf-8")
    monkeypatch.setitem(
        sources.SOURCES, "toy", replace(source, checksum=sources.checksum(source, tmp_path / "original"))
    )


def serve_archive(tmp_path, text):
    with tarfile.open(tmp_path / "toy.tar.gz", "w:gz") as archive:
        member = tarfile.TarInfo("Toy-abc123/texts/a.txt")
        member.size = len(text.encode())
        archive.addfile(member, io.BytesIO(text.encode()))


def test_an_archive_is_fetched_and_verified(server, tmp_path, monkeypatch):
    pinned(tmp_path, monkeypatch, "Toy/texts", f"{server}/toy.tar.gz")
    serve_archive(tmp_path, "olá")
    download.fetch(["toy"])
    assert (sources.locate("toy") / "a.txt").read_text(encoding="utf-8") == "olá"


def test_a_wrong_checksum_leaves_nothing_behind(server, tmp_path, build, monkeypatch):
    pinned(tmp_path, monkeypatch, "Toy/texts", f"{server}/toy.tar.gz")
    serve_archive(tmp_path, "changed")
    with pytest.raises(QuotexError, match=r"checksum .* was discarded"):
        download.fetch(["toy"])
    assert not list((build / "data").iterdir())


def test_a_corpus_that_nltk_leaves_zipped_is_unpacked_and_verified(server, tmp_path, monkeypatch):
    def deliver(downloader, name, quiet):  # NLTK itself refuses to download from a local address
        folder = Path(downloader.download_dir, "corpora")
        folder.mkdir(parents=True)
        with zipfile.ZipFile(folder / f"{name}.zip", "w") as archive:
            archive.writestr(f"{name}/a.txt", "olá")
        return True

    pinned(tmp_path, monkeypatch, "nltk_data/corpora/toy")
    (tmp_path / "index.xml").touch()
    monkeypatch.setattr(Downloader, "download", deliver)
    download.fetch(["toy"])
    assert (sources.locate("toy") / "a.txt").read_text(encoding="utf-8") == "olá"


def test_two_runs_may_fetch_the_same_corpus_at_once(server, tmp_path, monkeypatch):
    pinned(tmp_path, monkeypatch, "Toy/texts", f"{server}/toy.tar.gz")
    serve_archive(tmp_path, "olá")
    route = download.by_archive

    def overtaken(wanted, staging):
        monkeypatch.setattr(download, "by_archive", route)
        download.fetch(["toy"])
        route(wanted, staging)

    monkeypatch.setattr(download, "by_archive", overtaken)
    download.fetch(["toy"])
    assert (sources.locate("toy") / "a.txt").read_text(encoding="utf-8") == "olá"


def test_a_changed_file_in_the_user_s_folder_is_refused(server, tmp_path, monkeypatch):
    pinned(tmp_path, monkeypatch, "Toy")
    (tmp_path / "original" / "Toy" / "a.txt").write_text("changed")
    monkeypatch.setenv("QUOTEX_DATA", str(tmp_path / "original"))
    with pytest.raises(QuotexError, match="differ from the pinned ones"):
        download.fetch(["toy"])


def test_with_no_source_a_named_corpus_is_an_error_and_bare_make_takes_the_sample(server, tiny_file, capfd):
    assert make.main(["all", "--corpus", "folhaquotes"]) == 1
    assert "No source of Mac-Morpho" in capfd.readouterr().err
    assert make.main(["all", "--settings", str(tiny_file)]) == 0
    out, err = capfd.readouterr()
    assert "Going on with the invented `sample` corpus" in err
    headings = [line for line in out.splitlines() if line.startswith("## Table 5.")]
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
