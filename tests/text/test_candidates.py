"""Sentences of our own, in the form of the thesis's table 3.1 and figures 4.12 to 4.16."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quotex.document import Document, Span
from quotex.text import candidates
from quotex.text.intervals import best_apart, heaviest_apart
from quotex.text.tokens import sentence_starts


def tagged(text):
    """Words, with /POS where it matters."""
    words, _, pos = zip(*(token.partition("/") for token in text.split()), strict=True)
    outside = ("O",) * len(words)
    return Document("d", words=words, pos=pos, chunks=outside, names=outside, sentence_starts=sentence_starts(words))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- Faltou sorte - lamenta o goleiro .", ["Faltou sorte", "lamenta o goleiro ."]),
        ("Ele quer ' jogar sempre ' .", ["jogar sempre", "."]),
        ("\" Disse ' não ' e saiu \"", ["Disse ' não ' e saiu", "não", 'e saiu "']),
        ("1 - Aurora : 64 2 - Serrano : 61", []),
        ('Em 2008 " tudo mudou " .', ["."]),
        ("- O ex - goleiro voltou -", ["O ex - goleiro voltou", "goleiro voltou"]),
        ("- Vou procurá - lo/PROPESS hoje -", ["Vou procurá - lo hoje", "lo hoje"]),
        ("Gazeta/NPROP : Quando abre ? Rui/NPROP Lemos/NPROP : Em maio .", ["Quando abre ?", "Em maio ."]),
        ("Fim . Aurora/NPROP : Davi/NPROP , Gil/NPROP", []),
        ("Falou Rui/NPROP : sim", []),
        ('vazio " "', []),
    ],
)
def test_quotation_rules_and_their_exceptions(text, expected):
    document = tagged(text)
    assert [document.written(span) for span in candidates.quote_candidates(document)] == expected


def test_heads_are_noun_phrases_names_and_pronouns():
    document = Document(
        "d",
        words=("o", "juiz", "Rui", "Lemos", "Folha", "viu", "ela"),
        pos=("ART", "N", "NPROP", "NPROP", "NPROP", "V", "PROPESS"),
        chunks=("B-NP", "I-NP", "I-NP", "I-NP", "I-NP", "O", "O"),
        names=("O", "O", "I-PER", "I-PER", "I-ORG", "O", "O"),
    )
    assert candidates.head_candidates(document) == [0, 2, 4, 6]
    assert [candidates.mention_type(document, head) for head in (0, 2, 6)] == ["nominal", "named", "pronominal"]


def test_mention_candidates_reach_fifteen_back_and_three_ahead_and_skip_quotations():
    document = tagged("ele/PROPESS " * 30)
    assert candidates.mention_candidates(document, [Span(20, 23)], 15, 3) == [*range(5, 20), 23, 24, 25]


def test_distance_counts_mentions_from_the_quotation():
    heads, quote = [0, 2, 9, 12], Span(5, 8)
    assert [candidates.distance(heads, quote, head) for head in (0, 2, 9, 12, 3, None)] == [-2, -1, 1, 2, None, None]


@given(st.lists(st.sampled_from(['"', "'", "-", ":", ".", "7", "ex", "Rui/NPROP", "se/PROPESS", "casa"]), min_size=1))
def test_every_candidate_is_inside_the_document_and_follows_a_mark_or_colon(tokens):
    document = tagged(" ".join(tokens))
    for span in candidates.quote_candidates(document):
        assert 0 < span.start < span.end <= len(tokens)
        assert document.words[span.start - 1] in "\"'-:"


SPANS = st.builds(lambda start, length: Span(start, start + length), st.integers(0, 9), st.integers(1, 4))


@given(st.dictionaries(SPANS, st.integers(-3, 9), max_size=7))
def test_interval_scheduling_finds_the_heaviest_set(weights):
    def best(spans):
        return max([0, *(weights[s] + best([o for o in spans if o.start >= s.end]) for s in spans)])

    chosen = heaviest_apart(weights)
    assert not any(a.overlaps(b) for a in chosen for b in chosen if a != b)
    assert sum(weights[span] for span in chosen) == best(list(weights))


def test_of_overlapping_quotations_the_higher_score_stays():
    assert best_apart({Span(0, 5): 0.6, Span(4, 8): 0.9, Span(8, 9): 0.7}) == [Span(4, 8), Span(8, 9)]
