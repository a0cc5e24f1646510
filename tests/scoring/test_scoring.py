from dataclasses import replace

import numpy as np
import pytest

from experiments.runs import uncertainty
from quotex import scoring
from quotex.corpora import sample
from quotex.document import Document, Entity, Quote, Span
from quotex.scoring import content
from quotex.scoring.counts import Counts
from quotex.support.errors import QuotexError

GOLD = sample.parse('{a|Rui Lemos} chegou. "[1|Sim]", disse {a1|ele}. "[2|Não]", diz {b2|a juíza}. Lê-se "[3|Talvez]".')
YES, NO, MAYBE = (quote.content for quote in GOLD.quotes)
RUI, HE, JUDGE = GOLD.mentions()


def predicted(*pairs, entities=()):
    return replace(
        GOLD, quotes=tuple(Quote("direct", span, author=author) for span, author in pairs), entities=entities
    )


def test_scores_come_from_counts():
    assert (Counts(3, 1, 2).precision, Counts(3, 1, 2).recall) == (75, 60)
    assert Counts(3, 1, 2).f1 == pytest.approx(66.667, abs=1e-3)
    assert Counts().f1 == 0


def test_spans_pairs_and_the_lenient_rules():
    guess = predicted((YES, RUI), (NO, Span(JUDGE.start, JUDGE.start + 1)), ((Span(0, 3),), None), (MAYBE, HE))
    assert scoring.count_spans(GOLD, guess) == Counts(3, 1, 0)
    assert scoring.count_pairs(GOLD, guess) == Counts(0, 3, 2)
    assert scoring.count_pairs(GOLD, guess, rule=scoring.same_head) == Counts(1, 2, 1)
    assert scoring.count_pairs(GOLD, guess, rule=scoring.same_head, by_entity=True) == Counts(2, 1, 0)


def test_names_count_only_where_the_speaker_has_one():
    pairs = (YES, HE), (NO, JUDGE)
    assert scoring.count_names(GOLD, predicted(*pairs, entities=(Entity("other", (HE,), RUI),))) == Counts(1, 0, 0)
    assert scoring.count_names(GOLD, predicted(*pairs, entities=(Entity("other", (HE,), Span(0, 3)),))) == Counts(
        0, 1, 0
    )
    assert scoring.count_names(GOLD, predicted(*pairs)) == Counts(0, 0, 1)


def test_a_document_on_one_side_only_is_an_error():
    with pytest.raises(QuotexError, match="'b'"):
        scoring.aligned([Document("a"), Document("b")], [Document("a")])


def test_content_includes_marks_and_gives_partial_credit():
    text = 'Ana disse "muito bem" e que vai sair cedo.'
    gold = Document("d", text=text, quotes=(Quote("direct", (Span(11, 20),)), Quote("indirect", (Span(24, 42),))))
    found = replace(gold, quotes=(Quote("direct", (Span(10, 21),)), Quote("indirect", (Span(24, 31),))))
    counts = content.count(gold, found)
    assert counts["content strict precision all"] == Counts(1, 1, 0)
    assert counts["content strict recall direct"] == Counts(1, 0, 0)
    assert counts["content partial precision indirect"].precision == 100
    assert counts["content partial recall indirect"].recall == 50  # two of four tokens, the full stop being cut


def test_paired_test_tells_a_steady_gain_from_noise():
    worse = np.tile([[2, 1, 1], [1, 1, 1]], (20, 1))
    gain = uncertainty.compare([worse + np.array([1, -1, -1])], [worse])
    assert (gain.difference, gain.p) == (pytest.approx(40), 0)
    assert uncertainty.compare([worse], [worse[::-1]]).p > 0.5
    low, high = uncertainty.interval([worse], "f1")
    assert 55 < low < 60 < high < 65
