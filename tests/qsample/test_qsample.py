"""Each template on a document whose parse, and whose features, were worked out by hand."""

import itertools
import random
import re
from dataclasses import replace

import numpy as np
import pytest

from quotex.document import Document, Quote, Span
from quotex.qsample import binning, crf, greedy, lists, model, parsing, semimarkov
from quotex.qsample.analysis import Analysis, Cues
from quotex.qsample.global_templates import GLOBAL_TEMPLATES
from quotex.qsample.lists import Lists
from quotex.qsample.parsing import Parse
from quotex.qsample.perceptron import Perceptron
from quotex.qsample.token_templates import CUE_TEMPLATES, SPAN_TEMPLATES
from quotex.scoring import count_sets, total
from quotex.support.errors import QuotexError
from quotex.text.tokens import sentence_starts
from tests.conftest import needs

# word, lemma, tag, class, entity, head, relation
ROWS = [
    row.split()
    for row in """
    Mayor     mayor  NNP PROPN -      1  compound
    Vale      vale   NNP PROPN PERSON 2  nsubj
    said      say    VBD VERB  -      2  ROOT
    "         "      ``  PUNCT -      5  punct
    we        we     PRP PRON  -      5  nsubj
    won       win    VBD VERB  -      2  ccomp
    "         "      ''  PUNCT -      5  punct
    .         .      .   PUNCT -      2  punct
    According accord VBG VERB  -      13 prep
    to        to     IN  ADP   -      8  prep
    police    police NN  NOUN  -      11 compound
    reports   report NNS NOUN  -      9  pobj
    ,         ,      ,   PUNCT -      13 punct
    rains     rain   VBZ VERB  -      13 ROOT
    """.strip().splitlines()
]
WORDS, LEMMAS, TAGS, CLASSES, ENTITIES, HEADS, RELATIONS = map(list, zip(*ROWS, strict=True))
PARSE = Parse(
    WORDS, LEMMAS, TAGS, CLASSES, [e.strip("-") for e in ENTITIES], list(map(int, HEADS)), RELATIONS, [0, 8], [0]
)
LISTS = Lists({"say": 1}, {"report": 1}, {"mayor": 1}, {"mayor": 1}, {"police": 1}, {"say": ["say-37.7"]})
D = Analysis(PARSE, LISTS)
CUES = Cues(D, [2])
YES, TRUE, FALSE = ["yes"], ["True"], ["False"]
QUOTE, CLAUSE, FIRST, SECOND = Span(3, 7), Span(4, 6), Span(0, 8), Span(8, 14)
NEXT_TWO = [
    "next >=1",
    "next >=2",
    *(f"next <={n}" for n in (2, 3, 4, 5, 6, 7, 8, 10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90, 100)),
]

EXPECTED = {
    "c1": {
        13: [
            f"{kind} {at - 13} {column[at]}"
            for at in range(8, 14)
            for kind, column in (("word", WORDS), ("lemma", LEMMAS), ("tag", TAGS))
        ]
    },
    "c2": {
        0: ["word 0 Mayor #name", "lemma 0 mayor #name", "tag 0 NNP NNP"],
        13: ["word -1 , rains", "lemma -1 , rain", "tag -1 , VBZ"],
    },
    "c3": {8: ["Xxxx"], 4: ["xx"]},
    "c4": {2: ["-1"], 7: ["1"], 5: []},
    "c5": {6: ["-5"], 7: []},
    "c6": {3: ["opens"], 4: ["within"], 6: ["closes"], 7: []},
    "c7": {2: YES, 5: []},
    "c8": {11: YES, 10: []},
    "c9": {0: YES, 1: []},
    "c10": {0: YES, 10: []},
    "c11": {10: YES, 0: []},
    "c12": {2: ["say-37.7"], 5: []},
    "c13": {
        1: ["sentence begins -1", "paragraph begins -1", "document begins -1"],
        7: ["sentence ends 0", "sentence begins 1"],
        4: [],
    },
    "c14": {0: ["8"], 9: ["6"]},
    "c15": {0: ["pronoun", "entity", "mark"], 9: []},
    "c16": {6: ["begin 6", "begin 5+", "end 1", "end 0+"]},
    "c17": {3: ["starts"], 6: ["ends"], 4: []},
    "c18": {2: ["0"], 10: ["4"]},
    "c19": {0: ["ROOT"], 3: ["ccomp"], 4: []},
    "c20": {0: ["0"], 9: ["2"]},
    "c21": {10: ["pobj 3"], 4: []},
    "c22": {4: ["ccomp", "ccomp 1"], 7: ["ROOT", "ROOT 0"]},
    "c23": {5: ["ccomp", "ccomp said"]},
    "c24": {5: ["nsubj", "nsubj we", "punct", 'punct "'], 4: []},
    "c25": {
        8: ["starts"],
        2: ["pronoun", "entity", "mark", "pronoun&entity", "pronoun&mark", "entity&mark", "pronoun&entity&mark"],
    },
    "s1": {4: YES, 2: [], 9: []},
    "s2": {10: YES, 11: []},
    "s3": {11: YES, 12: YES, 4: []},
    "s4": {4: YES, 2: []},
    "s5": {5: YES, 4: []},
    "s6": {7: ["-5", "any"], 8: []},
    "s7": {0: [*NEXT_TWO, "next 0+"], 2: []},
    "s8": {7: YES, 8: []},
    "s9": {
        8: [],
        2: ["pronoun", "entity", "mark", "pronoun&entity", "pronoun&mark", "entity&mark", "pronoun&entity&mark"],
    },
    "g1": {
        FIRST: ["entities 1", "lowercase 3", "commas 0", "pronouns 1"],
        SECOND: ["entities 0", "lowercase 3", "commas 1", "pronouns 0"],
    },
    "g2": {QUOTE: ["100+"], Span(6, 10): ["40+"]},
    "g3": {Span(6, 10): ["True False"]},
    "g4": {QUOTE: ["left"], Span(0, 2): ["right"], FIRST: ["none"]},
    "g5": {QUOTE: ["100+"], Span(7, 11): ["20+"], FIRST: []},
    "g6": {FIRST: ["1"], QUOTE: ["0"]},
    "g7": {QUOTE: TRUE, SECOND: FALSE},
    "g8": {Span(0, 2): TRUE, QUOTE: FALSE},
    "g9": {QUOTE: ["True False"]},
    "g10": {QUOTE: TRUE, Span(6, 10): FALSE},
    "g11": {QUOTE: ["0+", "4"], FIRST: ["5+"]},
    "g12": {FIRST: ["1"], Span(6, 10): ["2"]},
    "g13": {FIRST: TRUE, Span(0, 7): FALSE},
    "g14": {FIRST: FALSE, Span(0, 7): TRUE},
    "g15": {QUOTE: TRUE, CLAUSE: FALSE},
    "g16": {Span(3, 8): TRUE, QUOTE: FALSE, CLAUSE: FALSE},
    "g17": {QUOTE: ["direct"], CLAUSE: ["indirect"], FIRST: ["mixed"]},
    "g18": {QUOTE: ["even"], Span(3, 6): ["odd"]},
    "g19": {QUOTE: FALSE},
}
TEMPLATES = {t.__name__.split("_")[0]: t for t in (*CUE_TEMPLATES, *SPAN_TEMPLATES, *GLOBAL_TEMPLATES)}


def test_all_53_templates_are_there():
    assert list(TEMPLATES) == [
        f"{letter}{n + 1}" for letter, count in zip("csg", (25, 9, 19), strict=True) for n in range(count)
    ]


@pytest.mark.parametrize("name", TEMPLATES)
def test_template(name):
    for place, features in EXPECTED[name].items():
        assert TEMPLATES[name](D, *([] if name[0] == "c" else [CUES]), place) == features, place


def test_what_the_one_document_cannot_show():
    assert "word 1 outside According" in TEMPLATES["c1"](D, 7)
    three_marks = Analysis(replace(PARSE, words=[*WORDS[:4], '"', *WORDS[5:]], paragraph_starts=[0, 4]), LISTS)
    assert TEMPLATES["g19"](three_marks, CUES, QUOTE) == TRUE
    assert three_marks.marks[3:8] == ["opens", "within", "within", "closes", ""]
    assert [binning.interval(n) for n in (0, 4, 5, 39, 250)] == ["0+", "0+", "5+", "20+", "100+"]
    assert binning.shape("McDONALD-1999") == "XxXXX-000"


def test_the_perceptron_has_unequal_margins_and_averages_over_updates():
    perceptron = Perceptron(25, size=2)
    for feature, positive, score in ((0, True, 25), (0, True, 25.1), (1, False, -1), (1, False, -0.9)):
        perceptron.learn(np.array([feature]), positive, score)
    assert perceptron.weights.tolist() == pytest.approx([0.1, -0.1])
    assert perceptron.averaged().tolist() == pytest.approx([0.1, -0.05])


def test_greedy_takes_the_nearest_boundaries_within_reach():
    begins, ends = -np.ones((2, 100))
    begins[[0, 11, 13, 95]], ends[[8, 20, 25, 99]] = 1, 1
    assert greedy.spans([10], begins, ends) == [Span(0, 9), Span(11, 21)]
    assert greedy.spans([10, 12], begins, ends) == [Span(0, 9), Span(11, 21)]
    assert greedy.spans([60], begins, ends) == []


def test_a_span_must_beat_the_sum_of_those_it_overlaps():
    scores = {Span(0, 2): 2, Span(3, 5): 2, Span(7, 9): -1, Span(1, 4): 3, Span(0, 5): 5, Span(5, 7): 1}
    spans = list(scores)
    assert semimarkov.climb(spans[:3], iter(spans[3:4]), scores.get) == spans[:2]
    assert semimarkov.climb(spans[:3], iter(spans[3:]), scores.get) == spans[4:]


def test_crf_decoding():
    scores, transitions = np.split(np.random.default_rng(0).normal(size=(9, 4)), [5])
    best = max(
        itertools.product(range(4), repeat=5),
        key=lambda p: scores[range(5), p].sum() + transitions[p[:-1], p[1:]].sum(),
    )
    assert crf.best_labels(scores, transitions) == "".join(crf.LABELS[label] for label in best)
    assert crf.spans_of("BIEBEOIIOBOE") == [Span(0, 3), Span(3, 5), Span(6, 8)]


@needs("wordnet", "verbnet", "omw")
def test_word_lists_come_from_wordnet_and_verbnet():
    from quotex.corpora import sources

    folders = {name: sources.locate(name) for name in ("wordnet", "verbnet", "omw")}
    english = Lists.build("en", [(PARSE, [Span(2, 3)])] * 2, folders)
    assert list(english.reporting_verbs) == ["say"]
    assert "senator" in english.persons and "army" in english.organisations and "river" not in english.persons
    assert "say-37.7-1" in english.verb_classes["say"] or "say-37.7" in english.verb_classes["say"]


def invented_news(count, names, sayings):
    """Documents with a direct and an indirect quotation, and a title in marks that is none, in a random order."""
    chooser = random.Random(0)
    patterns = ['"<direct>", disse NAME.', "NAME afirmou que <indirect>, e saiu.", 'NAME viu o filme "SAID" ontem.']
    for _ in range(count):
        text = ""
        quotes = []
        for pattern in chooser.sample(patterns, len(patterns)):
            saying = chooser.choice(sayings)
            sentence = pattern.replace("NAME", chooser.choice(names)).replace("SAID", saying) + " "
            slot = re.search(r"<(\w+)>", sentence)
            if slot:
                sentence = sentence.replace(slot[0], saying)
                start = len(text) + slot.start()
                verb = re.search("disse|afirmou", sentence)
                cue = Span(len(text) + verb.start(), len(text) + verb.end())
                quotes.append(Quote(slot[1], (Span(start, start + len(saying)),), cue))
            text += sentence
        yield Document("d", text=text, quotes=tuple(quotes))


def flat_parse(document):
    """In place of spaCy's: sentences and verbs, and no tree."""
    words = list(parsing.tokenised(document).words)
    classes = ["VERB" if word in ("disse", "afirmou", "viu", "saiu") else "X" for word in words]
    blank = [""] * len(words)
    return Parse(
        words, words, classes, classes, blank, list(range(len(words))), blank, list(sentence_starts(words)), [0]
    )


@pytest.fixture(scope="module")
def detector():
    pytest.importorskip("pycrfsuite", reason="needs the `qsample` extra")
    sayings = ["a obra acaba em maio", "não temos verba", "o rio já subiu dois metros hoje", "falta muita gente boa"]
    names = ["Rui", "Ana Reis", "Ivo", "Lia Fontoura", "Marta", "Paulo Quintela", "Gil", "Olga Teixeira"]
    training = [(document, flat_parse(document)) for document in invented_news(30, names, sayings)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lists, "_hyponyms", lambda *_: [{}, {}])
        return model.fit("pt", training, {}, 0)[0]


def said(document):
    return {(q.kind, document.written(q.content[0]).strip('"'), q.cue, q.author) for q in document.quotes}


def counts_on_unseen_news(detector):
    """A quotation is right with its kind, both ends and its cue. Taking all that is in marks would score 50."""
    unseen = invented_news(20, ["Pedro", "Clara Viegas"], ["os preços caíram bastante", "ninguém quer uma greve longa"])
    return total(count_sets(said(gold), said(detector.predict(gold, flat_parse(gold)))) for gold in unseen)


@pytest.mark.parametrize("system", model.SYSTEMS)
def test_the_three_detectors_learn_invented_news(system, detector):
    counts = counts_on_unseen_news(replace(detector, system=system))
    assert counts.f1 >= 90, counts


def test_the_semi_markov_model_finds_spans_that_the_greedy_one_missed(detector, monkeypatch):
    monkeypatch.setattr(greedy, "spans", lambda *_: [])
    monkeypatch.setattr(semimarkov, "PREDICTION_DRAWS", 40)
    counts = counts_on_unseen_news(detector)
    assert counts.f1 >= 90, counts


def test_without_spacy_s_model_one_line_says_what_to_install(monkeypatch):
    monkeypatch.setitem(parsing.SPACY_MODELS, "xx", "xx_absent")
    with pytest.raises(QuotexError, match=r"^[^\n]*python -m spacy download xx_absent[^\n]*$"):
        parsing.pipeline("xx")
