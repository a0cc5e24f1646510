import gc
import unicodedata
from importlib.util import find_spec

import pytest
from hypothesis import given
from hypothesis import strategies as st

import quotex
from quotex import extraction
from quotex.corpora import sample
from quotex.document import Document, Entity, Quote, Span
from quotex.extraction import ModelSpec, interface
from quotex.extraction.articles import Article
from quotex.extraction.quotations import Excerpt, Speaker
from quotex.extraction.results import Result
from quotex.extraction.statements import statements
from quotex.joint import interviews
from quotex.joint.features import Reader
from quotex.support import parallel
from quotex.text import marks
from quotex.text.alignment import Aligned
from quotex.text.tokens import tokenise
from tests.invented import piece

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
    found = quotex.extract("\n".join(name + separator + words for words, name in turns * 2), lang)
    assert [(quotation.text, quotation.speaker.text) for quotation in found] == turns * 2
    for quotation, (_, label) in zip(found, turns * 2, strict=True):
        # A label of one word may be a mere noun, so it need not be given as a name.
        assert quotation.speaker.name == label or (" " not in label and quotation.speaker.name is None)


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


def test_limits(monkeypatch):
    assert quotex.extract("") == quotex.extract(" \n") == []
    with pytest.raises(quotex.QuotexError, match="5,000,000 characters"):
        quotex.extract("a" * (extraction.LONGEST + 1))
    with pytest.raises(quotex.QuotexError, match="No model ships for 'fr'"):
        quotex.extract("Oui.", "fr")
    # A text of just the greatest length is read to its end, however many marks are left open on the way.
    before = "“a " * 2000 + "\n\nChoveu.\n\n"
    text = before + '"Não há atraso", disse Rui Lemos.'
    monkeypatch.setattr(interface, "LONGEST", len(text))
    last = quotex.extract(text)[-1]
    assert (last.start, last.text) == (len(before) + 1, "Não há atraso")
    with pytest.raises(quotex.QuotexError, match="longer than the limit"):
        quotex.extract(text + " ")


def test_a_document_s_entities_give_its_speakers_facts_and_its_forms(monkeypatch):
    text = 'A juíza Ana Prado, do STF, ouviu Rui Lemos. "Basta", disse ela. Lemos saiu, e Prado também.'

    def span(words):
        return Span(text.rindex(words), text.rindex(words) + len(words))

    ana = (span("Ana Prado"), span("Prado"))
    rui = (span("Rui Lemos"), span("Lemos"))
    entities = (
        Entity("person", (*ana, span("ela")), ana[0], ana, span("juíza"), span("STF"), "f"),
        Entity("person", rui, rui[0], rui),
    )
    quote = Quote("direct", (span("Basta"),), span("disse"), span("ela"), 0.9, 0.8)
    predicted = Document("", text=text, entities=entities, quotes=(quote,))
    monkeypatch.setattr(ModelSpec, "predict", lambda *_: predicted)
    result = Result.of(ModelSpec(), Article("a", text))
    facts = list(result.quotations[0].to_json()["speaker"].values())[3:9]
    assert facts == ["Ana Prado", 0.8, "person", "juíza", "STF", "f"]
    assert result.forms == [("Lemos", "Rui Lemos"), ("Prado", "Ana Prado")]
    assert result.names == {"Ana Prado": "person", "Rui Lemos": "person"}
    assert Result.from_line(result.to_line()).to_line() == result.to_line()


def test_the_threshold_for_names_reaches_the_model(monkeypatch):
    thresholds = []
    monkeypatch.setattr(ModelSpec, "extract", lambda spec, text: thresholds.append(spec.load().name_threshold))
    quotex.extract("Sim.", min_name_confidence=0.75)
    list(quotex.extract_many(["Sim."], min_name_confidence=0.0))
    assert thresholds == [0.75, 0.0]
    with pytest.raises(quotex.QuotexError, match="from 0 to 1"):
        quotex.extract("Sim.", min_name_confidence=75)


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


@pytest.mark.parametrize("title", ["Gov.", "Mrs.", "Dra."])
def test_a_title_ends_no_sentence_and_parts_no_quotation(title):
    sentence = f'"A obra", disse {title} Rui, "termina hoje".'
    text = f"Choveu. {sentence} Fim."
    (found,) = statements(text, [piece(text, "direct", words) for words in ("A obra", "termina hoje")])
    assert found.sentence("") == sentence


def test_a_sentence_has_no_white_space_around_it():
    sentence = '"Sim", disse Rui.'
    assert piece(f"\n {sentence}\n", "direct", "Sim").sentence == Excerpt(2, 2 + len(sentence), sentence)


def test_another_speaker_s_words_do_not_part_a_quotation():
    text = '"A obra", disse Rui, que Ana chama de "lento", "termina hoje".'
    pieces = [piece(text, "direct", words) for words in ("A obra", "termina hoje")]
    pieces.insert(1, piece(text, "direct", "lento", "chama", "Ana"))
    assert [found.text for found in statements(text, pieces)] == ["A obra […] termina hoje", "lento"]


@pytest.mark.skipif(not find_spec("spacy"), reason="needs the `spacy` extra")
def test_spacy_component():
    import quotex.spacy_component
    import spacy

    nlp = spacy.blank("pt")
    nlp.add_pipe("quotex")
    doc = spacy.tokens.Doc(nlp.vocab).from_bytes(nlp(TEXTS[0]).to_bytes())
    assert [q.to_json() for q in doc._.quotations] == [q.to_json() for q in quotex.extract(TEXTS[0])]
    assert [span.text for span in doc.spans["quotations"]] == [quotation.text for quotation in doc._.quotations] != []


@pytest.mark.parametrize("is_running", [True, False])
def test_extracting_leaves_the_garbage_collector_as_it_was(is_running):
    (gc.enable if is_running else gc.disable)()
    try:
        assert quotex.extract('"Não há atraso", disse Rui Lemos.')
        assert gc.isenabled() == is_running
    finally:
        gc.enable()
