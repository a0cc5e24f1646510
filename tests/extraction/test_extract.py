import json
import unicodedata
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import quotex
from quotex import extraction
from quotex.corpora import sample
from quotex.document import Document
from quotex.extraction.quotations import Excerpt, Quotation, Speaker
from quotex.extraction.statements import statements
from quotex.joint import interviews
from quotex.joint.features import Reader
from quotex.speakers.index import SpeakerIndex
from quotex.support import parallel
from quotex.text import marks
from quotex.text.alignment import Aligned
from quotex.text.tokens import tokenise

CASES = [
    json.loads(line) for line in (Path(__file__).parents[1] / "data/hard-cases.jsonl").read_text("utf-8").splitlines()
]
TEXTS = [document.text for document in sample.documents()]
PIECES = [
    '"',
    "“",
    "”",
    "'",
    "—",
    " ",
    " ",
    "\n\n",
    ".",
    ",",
    ":",
    "?\nAna Leal: ",
    "\n» ",
    "disse",
    "Rui Lemos",
    "ele",
    "que",
    "do",
    "não há",
    "🎉",
    "\ud83d",
    "e\u0301",
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_hard_case(case):
    found = [quotation for quotation in quotex.extract(case["text"], case["lang"]) if quotation.kind == "direct"]
    assert [(q.start, q.end, q.text) for q in found] == [(q["start"], q["end"], q["text"]) for q in case["direct"]]
    for quotation, expected in zip(found, case["direct"], strict=True):
        assert expected["speaker"] in f"{quotation.speaker.text} | {quotation.speaker.name}"


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ('O jogo acabou tarde.\n\nPerdemos por erro nosso", admitiu o goleiro Davi Rocha.', "Perdemos por erro nosso"),
        ('O juiz Mário Lopes declarou: "A lei vale para todos.\n\nA sessão terminou às 18h.', "A lei vale para todos."),
    ],
)
def test_a_quotation_that_lost_a_mark_keeps_to_its_paragraph(text, spoken):
    assert [quotation.text for quotation in quotex.extract(text)] == [spoken]


def said(text, lang="pt"):
    return [(q.text, q.speaker and q.speaker.name) for q in quotex.extract(text, lang) if q.kind == "direct"]


@pytest.mark.parametrize("bullet", ["» ", "  › ", "»» ", "»\xa0"])
@pytest.mark.parametrize("line_end", ["\n\n", "\r\n", "\r"])
def test_a_bullet_is_no_quotation_mark(bullet, line_end):
    speech = "«A estrada abre amanhã», disse a ministra Olga Teles."
    lines = [f"{bullet}Veja mais: chuva no litoral.", speech, f"{bullet}Governo corta verba da saúde"]
    assert said(line_end.join(lines)) == [("A estrada abre amanhã", "Olga Teles")]


@pytest.mark.parametrize("line", ["« Voltar", "Início » Notícias » Cidades", "Veja mais: chuva no litoral »"])
def test_an_arrow_is_no_quotation_mark(line):
    text = f'{line}\n\n"A estrada abre amanhã", disse a ministra Olga Teles.\n\n» Leia também'
    assert said(text) == [("A estrada abre amanhã", "Olga Teles")]


@pytest.mark.parametrize(
    "text", ["« A estrada abre\n» , disse.", "« A estrada abre\nhoje », disse.", "« A estrada abre.\n\n« E fecha »"]
)
def test_padded_guillemets_are_marks_though_wrapped_or_reopened(text):
    assert marks.without_arrows(text, tokenise(text)) == tokenise(text)


@pytest.mark.parametrize("separator", [": ", " - ", " — "])
@pytest.mark.parametrize(
    ("lang", "turns"),
    [
        ("pt", [("Quando sai o edital?", "Diário"), ("Sai em maio. Dizem que é “tarde”, mas não é.", "Eva Nunes")]),
        ("en", [("Why did you leave?", "Daily Post"), ("Nobody listened to me.", "Ann Lee")]),
    ],
)
def test_each_turn_of_an_interview_is_its_label_s(lang, turns, separator):
    assert said("\n".join(name + separator + words for words, name in turns * 2), lang) == turns * 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Enquete: Você aprova a obra?\nResultado: 60% aprovam.", []),
        ("Local: Teatro Municipal.\nRui Lemos: O palestrante.", []),
        ("Pergunta: Quando?\nRui Lemos: Em maio.", ["Rui Lemos : Em maio ."]),
        ('Diário: Quando?\nRui Lemos: "Em maio."', []),
        (
            "Diário: Onde?\nRui Lemos: Aqui.\nDiário: Quando? Lemos: Em maio.",
            ["Diário : Onde ?", "Rui Lemos : Aqui ."],
        ),
    ],
)
def test_not_every_labelled_line_is_a_turn(text, expected):
    aligned = Aligned.of(Document("", text=text))
    found = interviews.turns(aligned.words, Reader([]).page(aligned).paragraphs, [])
    assert [" ".join(aligned.words[turn.speaker.start : turn.said.end]) for turn in found] == expected


def test_the_documented_example():
    (found,) = quotex.extract('"Não há atraso", disse Rui Lemos.')
    assert (found.cue, found.speaker) == (Excerpt(17, 22, "disse"), Speaker(23, 32, "Rui Lemos", "Rui Lemos"))


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=60).map("".join), st.sampled_from(["pt", "en"]))
def test_any_text_gives_offsets_that_slice_back_and_no_repeats(text, lang):
    found = quotex.extract(text, lang)
    assert len({(q.kind, q.start, q.end) for q in found}) == len(found)
    for part in filter(None, (part for q in found for part in (q, q.cue, q.speaker))):
        assert part.text == text[part.start : part.end] != ""
    assert all(0 <= q.confidence <= 1 for q in found)
    assert sum(len(s.pieces + s.inner) for s in statements(text, found)) == len(found)


def test_a_result_does_not_depend_on_its_batch_or_process(monkeypatch):
    monkeypatch.setattr(parallel, "_BATCH_SIZE", 1500)
    assert list(quotex.extract_many(reversed(TEXTS), workers=2))[::-1] == list(map(quotex.extract, TEXTS))


def test_many_texts_are_read_only_as_needed():
    texts = iter(TEXTS)
    assert next(quotex.extract_many(texts))
    assert next(texts) == TEXTS[1]


def test_decomposed_accents_and_line_ends_give_the_same_quotations():
    def shown(text):
        return [
            (q.kind, unicodedata.normalize("NFC", q.text).split(), q.speaker and q.speaker.name)
            for q in quotex.extract(text)
        ]

    text = "\n\n".join(TEXTS)
    assert shown(unicodedata.normalize("NFD", text).replace("\n", "\r\n")) == shown(text) != []


def test_limits():
    assert quotex.extract("") == quotex.extract(" \n") == []
    assert all(q.text for q in quotex.extract("“a " * 20_000))
    with pytest.raises(quotex.QuotexError, match="5,000,000 characters"):
        quotex.extract("a" * (extraction.LONGEST + 1))
    with pytest.raises(quotex.QuotexError, match="No model ships for 'fr'"):
        quotex.extract("Oui.", "fr")


def piece(text, kind, words, cue="disse", speaker="Rui", name=None):
    def place(part):
        return text.index(part), text.index(part) + len(part), part

    return Quotation(kind, *place(words), 0.9, cue and Excerpt(*place(cue)), Speaker(*place(speaker), name))


def test_interrupted_pieces_are_joined_and_a_mixed_quotation_counts_once():
    text = 'Choveu. "A obra", disse Rui, "termina hoje". "Tenho fé." Ele acha que foi "um milagre". Fim.'
    pieces = [piece(text, "direct", words) for words in ("A obra", "termina hoje", "Tenho fé.")]
    pieces += [
        piece(text, "indirect", 'que foi "um milagre"', "acha", "Ele"),
        piece(text, "direct", "um milagre", "acha", "Ele"),
    ]
    found = statements(text, pieces)
    assert [(s.kind, s.text) for s in found] == [
        ("direct", "A obra […] termina hoje"),
        ("direct", "Tenho fé."),
        ("mixed", 'que foi "um milagre"'),
    ]
    assert [s.sentence(text) for s in found] == [
        '"A obra", disse Rui, "termina hoje".',
        '"Tenho fé."',
        'Ele acha que foi "um milagre".',
    ]


def ranked(articles, aliases=None):
    census, text = SpeakerIndex(aliases), '"Sim", disse Rui'
    for name, forms in articles:
        census.add(statements(text, [piece(text, "direct", "Sim", name=name)]), forms)
    return {row.name: row.articles for row in census.ranking()}, census.unnamed


def test_names_are_grouped_only_where_the_articles_support_it():
    full = "Luiz Inácio Lula da Silva"
    assert ranked([("Lula", []), (full, []), (None, [])]) == ({"Lula": 1, full: 1}, 1)
    assert ranked([("Lula", []), (full, [("Lula", full)])]) == ({full: 2}, 0)
    rivals = [(name, [("Silva", name)]) for name in ("Ana Silva", "Rui Silva")]
    assert ranked([("Silva", []), *rivals])[0] == {"Silva": 1, "Ana Silva": 1, "Rui Silva": 1}
    assert ranked([("Lula", []), (full, [("Lula", full)])], {full: "Lula"})[0] == {"Lula": 2}


@pytest.mark.skipif(not find_spec("spacy"), reason="needs the `spacy` extra")
def test_spacy_component():
    import quotex.spacy_component
    import spacy

    nlp = spacy.blank("pt")
    nlp.add_pipe("quotex")
    doc = spacy.tokens.Doc(nlp.vocab).from_bytes(nlp(TEXTS[0]).to_bytes())
    assert doc._.quotations == quotex.extract(TEXTS[0])
    assert [span.text for span in doc.spans["quotations"]] == [quotation.text for quotation in doc._.quotations] != []
