import html
import pickle
from itertools import pairwise

import pytest

from quotex.document import Document
from quotex.text import marks
from quotex.text.alignment import Aligned
from quotex.text.mending import mended

CLEAN = (
    "» Leia também\n\n“Não há atraso à vista”, disse João\xa0Sá — d’Ávila.\n«É o ‘fim’ da R&D».\n\xa0\n"
    'Ele disse:\xa0"Ônibus não"—e saiu…'
)


def misread(text, missing):
    return "".join(bytes([byte]).decode("cp1252", "ignore") or missing(byte) for byte in text.encode())


def as_entities(text, form):
    return "".join(form(ord(letter)) if letter in '"&' or not letter.isascii() else letter for letter in text)


NAMED = as_entities(CLEAN, lambda code: f"&{html.entities.codepoint2name[code]};")
DAMAGED = {
    "named": NAMED,
    "escaped twice": html.escape(NAMED),
    "decimal": as_entities(CLEAN, "&#{};".format),
    "hexadecimal": as_entities(CLEAN, "&#x{:X};".format),
    "latin-1": CLEAN.encode().decode("latin-1"),
    "windows": misread(CLEAN, chr),
    "last byte lost": misread(CLEAN, lambda byte: "" if byte == 0x9D else chr(byte)),
    "last byte replaced": misread(CLEAN, lambda byte: "\ufffd" if byte == 0x9D else chr(byte)),
}


def reading(text, repair_marks):
    aligned = Aligned.of(Document("d", text=text), "pt", repair_marks)
    assert aligned.text == text
    tokens = marks.without_arrows(text, pickle.loads(pickle.dumps(aligned.tokens)))
    return {
        "words": [token.text for token in tokens],
        "written": [mended(f"{text[token.start : token.end]}|Ã£") for token in tokens],
        "pairs": [list(marks.pairs(text, tokens, mark)) for mark in "\"'"],
        "breaks": [marks.breaks_paragraph(text, *neighbours) for neighbours in pairwise(tokens)],
    }


@pytest.mark.parametrize("damage", DAMAGED)
def test_damaged_text_reads_as_the_clean_one_only_when_asked(damage):
    assert mended(DAMAGED[damage]) == CLEAN
    assert reading(DAMAGED[damage], True) == reading(CLEAN, False)
    assert reading(DAMAGED[damage], False)["words"] != reading(CLEAN, False)["words"]


@pytest.mark.parametrize("text", [CLEAN, "“ATÉ AMANHÃ”, «IRMÃ» e MAÇÃ… Ângela, câmara, SÃO", "AT&T; Q&A; &nope; &#1;"])
def test_sound_text_is_left_alone(text):
    assert mended(text) == text


def test_an_escaped_ampersand_before_a_word_is_an_ampersand():
    assert mended("R&amp;D; B&amp;Q") == "R&D; B&Q"


def test_a_tokenised_document_is_mended_word_by_word():
    aligned = Aligned.of(Document("d", words=("&ldquo;", "NÃ£o", "&rdquo;")), "pt", repair_marks=True)
    assert aligned.words == ('"', "Não", '"')
    assert list(marks.pairs(aligned.text, aligned.tokens, '"')) == [(0, 2)]
