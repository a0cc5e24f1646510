"""Reading needs no model, so these tests look at the text that a reader gives."""

from dataclasses import dataclass, field
from pathlib import Path

import pytest

from quotex.formats.read import inputs

SAID = '"Não há atraso", disse Rui Lemos.'
CURLY = "“A obra é ilegal”, afirmou a juíza Ana Prado."


@dataclass
class Outcome:
    articles: list = field(default_factory=list)
    failures: list = field(default_factory=list)
    warnings: list = field(default_factory=list)
    tally: inputs.Tally = None

    @property
    def texts(self):
        return [article.text for article in self.articles]

    @property
    def ids(self):
        return [article.id for article in self.articles]

    @property
    def messages(self):
        return "\n".join(self.failures + self.warnings)

    @property
    def quiet_texts(self):
        assert self.messages == ""
        return self.texts


def read_names(*names, **options):
    outcome = Outcome()
    reader = inputs.Reader(outcome.failures.append, outcome.warnings.append, **options)
    outcome.articles = list(reader.read([str(name) for name in names]))
    outcome.tally = reader.tally
    return outcome


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def read(name, content, **options):
    write(name, content)
    return read_names(name, **options)
