import gzip
import io
import json
import tarfile
import zipfile

import pytest

from quotex.formats.read import archives
from tests.formats.read.conftest import CURLY, SAID, read, read_names, write

LINE = json.dumps({"text": SAID}).encode()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(("name", "options"), [("a.JSONL.gz", {}), ("a.jsonl", {}), ("a.gz", {"kind": "jsonl"})])
def test_gzip(name, options):
    outcome = read(name, gzip.compress(LINE), **options)
    assert (outcome.quiet_texts, outcome.ids) == ([SAID], [f"{name}:1"])


def test_a_zip_is_read_as_a_folder_is():
    files = {
        "news/z.txt": CURLY,
        "news/": "",
        "news\\b.jsonl.gz": gzip.compress(LINE),
        "news/c.pdf": "%PDF-1.4 cut",
        "news/inner.zip": zipped({"../a.txt": SAID}),
        "news/photo.jpg": "",
        "news/.git/a.txt": "",
        "news/.git/b.txt": "",
        "__MACOSX/news/._z.txt": "\0",
        "news/._z.txt": "\0",
    }
    outcome = read("a.zip", zipped(files))
    assert outcome.texts == [SAID, SAID, CURLY]
    assert outcome.ids == ["a.zip/news/b.jsonl.gz:1", "a.zip/news/inner.zip/../a.txt", "a.zip/news/z.txt"]
    assert [warning.split()[0] for warning in outcome.warnings] == ["a.zip/news/.git", "a.zip/news/photo.jpg"]
    assert [failure.split(":")[0] for failure in outcome.failures] == ["a.zip/news/c.pdf"]


def test_a_name_from_macos_keeps_its_accents():
    assert read("a.zip", zipped({"sXXo.txt": SAID}).replace(b"XX", "ã".encode())).ids == ["a.zip/são.txt"]


@pytest.mark.parametrize("name", ["a.tar.gz", "a.tgz"])
def test_tar(name):
    write("in/a.txt", SAID)
    with tarfile.open(name, "w:gz") as archive:
        archive.add("in")
    assert read_names(name).quiet_texts == [SAID]


def test_an_encrypted_member_is_named_and_the_rest_is_read():
    data = bytearray(zipped({"a.txt": SAID, "b.txt": CURLY}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    outcome = read("a.zip", bytes(data))
    assert outcome.texts == [CURLY]
    assert outcome.failures[0].startswith("a.zip/a.txt: it is encrypted")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.zip", zipped({"a.txt": SAID})[:50], "not a readable ZIP"),
        ("a.txt.gz", gzip.compress(LINE)[:-9], "not a readable gzip"),
        ("a.zip", zipped({}), "the archive is empty"),
        ("a.odt", zipped({"mimetype": "", "content.xml": ""}), "an office document of another kind"),
        ("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "encrypted, or an older Office file"),
        ("a.gz", gzip.compress(gzip.compress(gzip.compress(gzip.compress(gzip.compress(LINE))))), "inside 4 archives"),
    ],
    ids=range(6),
)
def test_what_cannot_be_unpacked_is_named(name, content, cause):
    outcome = read(name, content)
    assert outcome.texts == []
    assert cause in outcome.messages


def test_unpacking_stops_at_the_limit_however_it_is_nested(monkeypatch):
    monkeypatch.setattr(archives, "SMALLEST_LIMIT", 1_000_000)
    large = b"a" * 600_000
    outcome = read("a.zip", zipped({"a.txt": large, "b.txt": large, "c.txt": SAID, "d.txt.gz": gzip.compress(large)}))
    assert outcome.ids == ["a.zip/a.txt", "a.zip/c.txt"]
    assert ["more than the limit of 1 MB" in failure for failure in outcome.failures] == [True, True]
    assert "more than the limit" in read("a.xlsx", zipped({"xl/a": large * 2})).failures[0]
