import json

import pytest

from tests.invented import lines

FIRST = "“Não há atraso, nem haverá”, disse o prefeito Rui Lemos."
SECOND = 'A juíza Ana Prado afirmou que a obra é "ilegal".\nEla vai recorrer.'
SAID = [["Não há atraso, nem haverá"], ['que a obra é "ilegal"', "ilegal"]]
ENGLISH = '"We have won the vote, and it was the end of a long year for the town," Ann Lee said.'


def said(out):
    return [[quote["text"] for quote in record["quotes"]] for record in lines(out)]


@pytest.fixture
def articles(tmp_path):
    """Six articles, `FIRST` and `SECOND` by turns."""
    kinds = [{"text": FIRST, "jornal": "Gazeta"}, {"text": SECOND, "jornal": "Folha"}]
    path = tmp_path / "articles.jsonl"
    path.write_text("".join(json.dumps({"id": number} | kinds[number % 2]) + "\n" for number in range(6)))
    return path
