import pytest

from quotex.extraction.articles import Article
from quotex.extraction.results import Result
from tests.invented import piece, result, save

LULA = "Luiz Inácio Lula da Silva"
MIXED = 'Fim. "A obra […] nova", disse Ana, "acaba hoje". Ela acha que foi "um milagre" de verão.'


@pytest.fixture
def results():
    """Six articles with seven quotations: Lula's three under two names, Ana Prado's two, and two of nobody's."""
    mayor = {"type": "person", "role": "prefeita", "affiliation": "Recife", "gender": "f", "name_confidence": 0.6}
    pieces = [
        piece(MIXED, "direct", "A obra […] nova", "disse", "Ana", "Ana Prado", **mayor),
        piece(MIXED, "direct", "acaba hoje", "disse", "Ana", "Ana Prado", **mayor),
        piece(MIXED, "indirect", 'que foi "um milagre" de verão', "acha", "Ela", "Ana Prado", 0.5, **mayor),
        piece(MIXED, "direct", "um milagre", "acha", "Ela", "Ana Prado", **mayor),
    ]
    gazeta = {"jornal": "Gazeta", "data": "2024-03-05"}
    folha = {"jornal": "Folha", "data": "2024-04-01"}
    return [
        result(LULA, "Lula", id="001", extra=gazeta, type="person", gender="m", name_confidence=0.95),
        result("Lula", id="002", words="A PONTE é segura", extra=folha),
        result("Lula", id=3, words="-5 pontes caíram", extra=folha),
        Result(Article("004", MIXED, gazeta), pieces, [("Ana", "Ana Prado")], [], {"Ana Prado": "person"}, "pt"),
        result(None, id="005", words="Nada sei", extra=folha),
        result("Polícia", id="006", words="Foi roubo", nouns=["Polícia"], extra={"jornal": "", "data": None}),
    ]


@pytest.fixture
def saved(results, tmp_path):
    return save(tmp_path / "saved.jsonl", results)


@pytest.fixture
def saved_with_text(results, tmp_path):
    return save(tmp_path / "with-text.jsonl", results, with_text=True)
