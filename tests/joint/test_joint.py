import functools
import itertools
import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quotex import corpora
from quotex.corpora import sample
from quotex.document import Document, Span
from quotex.joint import decoding, features, network, pointers, tags
from quotex.joint.model import Model, shipped_path
from quotex.joint.pointers import Piece
from quotex.joint.recipe import Recipe
from quotex.joint.train import augmentation, batches, layouts, markup, patterns, training
from quotex.nn.arrays import NUMPY
from quotex.nn.graphs import Graphs
from quotex.text import marks
from quotex.text.alignment import Aligned, tokens_in
from quotex.text.vectors import Vectors

RECIPE = Recipe(dimensions=4, units=3, epochs=3, batch_tokens=400)
DOCUMENTS = corpora.in_split(sample.documents(), "train")


@pytest.fixture(scope="module")
def untrained():
    vectors = Vectors(("#UNK", "disse", '"'), np.random.default_rng(0).normal(size=(3, 4)).astype("f4"))
    return Model.untrained("pt", vectors, RECIPE, 0)


@pytest.fixture(scope="module")
def shipped():
    return Model.load(shipped_path("pt"))


@pytest.mark.parametrize(
    ("text", "mark", "expected"),
    [
        ('"a "b" c" d', '"', ['a "b" c', "b"]),
        ('TV de 55" barata. "Sim"', '"', ["Sim"]),
        ("“Um.\n\n“Dois”", '"', ["Um.\n\n“Dois”", "Dois"]),
        ('fim", disse', '"', ["fim"]),
        ("« a » e ”b”", '"', [" a ", "b"]),
        ("‘the players’ wages,’ he said", "'", ["the players’ wages,"]),
    ],
)
def test_marks_are_paired(text, mark, expected):
    tokens = tokens_in(text, "en")
    found = [
        (0 if a is None else tokens[a].end, None if b is None else tokens[b].start)
        for a, b in marks.pairs(text, tokens, mark)
    ]
    assert [text[start:end] for start, end in sorted(found, key=lambda pair: pair[0])] == expected


@given(st.integers(0, 10_000), st.integers(1, 5))
def test_viterbi_finds_the_best_well_formed_tags(seed, length):
    scores = NUMPY.log_softmax(np.random.default_rng(seed).normal(0, 1.5, (length, 5)))

    def well_formed(path):
        edges = zip((tags.OUTSIDE, *path), (*path, tags.OUTSIDE), strict=True)
        return all((a in (tags.BEGIN, tags.INSIDE)) == (b in (tags.INSIDE, tags.END)) for a, b in edges)

    best = max(
        filter(well_formed, itertools.product(tags.TAGS, repeat=length)),
        key=lambda path: scores[range(length), path].sum(),
    )
    assert tuple(tags.encode(tags.viterbi(scores), length)) == best


def test_a_pointer_has_a_bounded_reach_and_never_points_inside(shipped):
    page = shipped.reader.page(Aligned.of(Document("", text="Rui " * 100)))
    found = pointers.choices(
        "author", page, [Piece(Span(50, 60), "direct")], [Span(at, at + 1) for at in range(100)], [None]
    )
    assert found.targets[0].tolist() == [pointers.NONE, *range(49, 35, -1), 60, 61, 62, 63]


def test_pointer_targets_survive_batching(untrained):
    lessons = [
        (a.in_tokens(), batches.Example.of(untrained.reader.page(a), a.in_tokens()))
        for a in map(Aligned.of, DOCUMENTS[:3])
    ]
    batch = batches.training_batch(
        [(lesson, Span(0, len(lesson.page))) for _, lesson in lessons], 0, 0, np.random.default_rng(0)
    )
    words = [word for document, _ in lessons for word in document.words]
    chosen = batch["author.chosen"][batch["author.targets"].ravel() > 0]
    found = [" ".join(words[first : last + 1]) for first, last in batch["author.candidates"].reshape(-1, 2)[chosen]]
    assert found == [document.written(quote.author) for document, _ in lessons for quote in document.quotes]


def test_gradients_match_finite_differences(untrained):
    documents = [DOCUMENTS[0], markup.documents("pt")[0]]
    parts = training.TrainingData(untrained, documents, [], replace(RECIPE, augment=False), 0).batches(0)[0]
    batch, xp = batches.training_batch(parts, 0, 0, np.random.default_rng(0)), Graphs(interpreted=True)
    variables, inputs = xp.shared(untrained.weights), xp.inputs(batch)
    symbolic = xp.gradients(network.loss(xp, variables, inputs), variables)
    exact, chance = {name: weight.astype(float) for name, weight in untrained.weights.items()}, np.random.default_rng(0)
    for name, gradient in zip(exact, xp.function(inputs, list(symbolic.values()))(batch), strict=True):
        assert gradient.any(), name
        direction = chance.normal(size=gradient.shape)
        up, down = (network.loss(NUMPY, exact | {name: exact[name] + h * direction}, batch) for h in (1e-7, -1e-7))
        assert (gradient * direction).sum() == pytest.approx((up - down) / 2e-7, rel=2e-3, abs=1e-3), name


@pytest.mark.parametrize("lang", ["pt", "en"])
def test_onnx_runtime_equals_the_theano_graph(lang):
    shipped = Model.load(shipped_path(lang))
    page, xp = shipped.reader.page(Aligned.of(DOCUMENTS[0])), Graphs(interpreted=True)
    batch = {"vectors": page.vectors.copy(), "features": page.features.ravel(), **batches.reading_orders([len(page)])}
    inputs = xp.inputs(batch)
    (expected,) = xp.function(inputs, [network.contextual(xp, xp.shared(shipped.weights), inputs)])(batch)
    np.testing.assert_allclose(
        shipped.decoder.encoder(network.embedded(NUMPY, shipped.weights, batch)), expected, atol=1e-4
    )


def test_chunks_do_not_cut_quotations(shipped, monkeypatch):
    document = Document("", text="\n\n".join(d.text for d in DOCUMENTS[:6]))
    whole = [quote.content for quote in shipped.predict(document).quotes if quote.confidence > 0.7]
    monkeypatch.setattr(decoding, "CHUNK", 23)
    assert len(whole) > 8
    assert set(whole) <= {quote.content for quote in shipped.predict(document).quotes}


def test_an_interrupted_run_resumes_with_the_same_result(untrained, tmp_path):
    course, calls = (
        training.TrainingData(untrained, DOCUMENTS[:5], DOCUMENTS[5:8], replace(RECIPE, taught_epochs=1), 0),
        itertools.count(),
    )

    def score(model):
        if next(calls) == 6:
            raise KeyboardInterrupt
        return {"size": float(abs(model.weights["tags.W"]).sum())}

    whole, curve = training.fit(Graphs(interpreted=True), course, score)
    with pytest.raises(KeyboardInterrupt):
        training.fit(Graphs(interpreted=True), course, score, tmp_path / "checkpoint.npz")
    resumed, resumed_curve = training.fit(Graphs(interpreted=True), course, score, tmp_path / "checkpoint.npz")
    assert next(calls) == 9
    assert resumed_curve == curve
    assert all((resumed.weights[name] == weight).all() for name, weight in whole.weights.items())


def test_mentors_take_turns_and_their_tags_are_mixed_with_the_labels(untrained):
    def sure_of(tag):
        bias = 50 * np.tile(np.eye(5, dtype="f4")[tag], len(tags.LAYERS))
        return replace(untrained, weights=untrained.weights | {"tags.b": bias})

    def targets(mentors, epoch):
        course = training.TrainingData(untrained, DOCUMENTS[:1], [], replace(RECIPE, augment=False), 0, mentors=mentors)
        return batches.training_batch(course.batches(epoch)[0], 0, 0, np.random.default_rng(0))["tags"]

    mentors = [sure_of(tags.OUTSIDE), sure_of(tags.SINGLE)]
    for epoch, tag in enumerate([tags.OUTSIDE, tags.SINGLE, tags.OUTSIDE]):
        np.testing.assert_allclose(targets(mentors, epoch), 0.2 * targets((), epoch) + 0.8 * np.eye(5)[tag], atol=1e-6)
        assert targets(mentors, epoch).dtype == np.float32


@given(st.integers(0, 10_000), st.sampled_from(DOCUMENTS))
def test_augmentation_keeps_labels_on_their_words(seed, document):
    def said(labels):
        return ["".join(labels.written(span).split()) for span, _ in labels.pieces("direct")]

    varied = augmentation.varied(document, [], random.Random(seed))
    assert "".join(said(varied)) == "".join(said(document))
    assert [varied.written(m).split() for m in varied.mentions()] == [
        document.written(m).split() for m in document.mentions()
    ]


@given(st.integers(0, 10_000))
def test_a_layout_gives_its_words_to_a_person_of_the_text(seed):
    opening = markup.parsed("a", "train", "A=person B=person\n{A|Ann Lee} met {B|Bo Ray}.")
    source = markup.parsed(
        "b", "train", 'A=person\n"{d1|The bridge will open before the summer,}" {c1|said} {a1 A|Cy}.'
    )
    made = layouts.with_layout(opening, source, random.Random(seed))
    (quote,) = made.quotes
    assert made.written(quote.content[0])[:-1] == "The bridge will open before the summer"
    assert made.written(quote.author).lower() in made.names_by_mention()[quote.author].lower()


def test_a_long_document_is_cut_between_sentences_and_loses_no_quotation():
    whole = functools.reduce(layouts.joined, DOCUMENTS[:6])
    parts = augmentation.sections(whole, 500)
    assert len(parts) > 2
    assert "".join(part.text for part in parts) == whole.text
    assert sum(len(part.quotes) for part in parts) == len(whole.quotes)


def test_unknown_words_have_a_row_of_their_own_wherever_the_vectors_list_them():
    vectors = Vectors((*map(str, range(10_000)), "#UNK"), np.zeros((10_001, 8), "f"))
    model = Model.untrained("es", vectors, RECIPE, 0)
    page = model.reader.page(Aligned.of(Document("", text="Hola")))
    assert page.vectors.tolist() == [10_000]
    assert page.features[0, 0] < features.BLOCKS["word"]
    assert model.predict(Document("", text="Hola")).text == "Hola"


def test_a_model_s_file_keeps_its_lists_linker_and_threshold(shipped, tmp_path):
    shipped.save(tmp_path / "again.npz")
    assert (tmp_path / "again.npz").read_bytes() == shipped_path("pt").read_bytes()
    assert "disse" in shipped.lists["pt"].speech_verbs


def test_a_span_that_the_document_s_edge_cuts_off_is_certain_of_that_boundary():
    scores = np.log(np.full((3, 5), 0.01) + 0.95 * np.eye(5)[tags.INSIDE])
    tags.close_off(scores[0], tags.BEGIN)
    tags.close_off(scores[-1], tags.END)
    assert tags.viterbi(scores) == [Span(0, 3)]
    assert np.exp(tags.certainty(scores, Span(0, 3))) == pytest.approx(0.97**2)


@pytest.mark.parametrize("lang", ["pt", "en"])
def test_every_pattern_is_filled_and_labelled(lang):
    stock = patterns.Stock.of(markup.documents(lang), lang)
    chance = random.Random(0)
    assert stock.is_full and len(patterns.source(lang)) > 30
    for pattern in patterns.source(lang) * 10:
        document = patterns.filled(pattern, stock, chance)
        assert not set("<>{}") & set(document.text), pattern
        assert document.entities, pattern


@pytest.mark.parametrize(
    ("parts", "cue", "expected"),
    [([(1, 3), (5, 9)], None, [(1, 9)]), ([(1, 3)], None, [(1, 3)]), ([(1, 6)], 7, [(1, 6)])],
)
def test_direct_pieces_that_fill_most_of_their_marks_become_all_of_them(shipped, parts, cue, expected):
    page = shipped.reader.page(Aligned.of(Document("", text="“um dois três quatro cinco seis sete oito” Fim")))
    cues = np.eye(len(tags.TAGS))[[tags.SINGLE if at == cue else tags.OUTSIDE for at in range(len(page))]]
    found = decoding.filled_out(page, {Piece(Span(*part), "direct"): -0.1 for part in parts}, cues)
    assert list(found) == [Piece(Span(*span), "direct") for span in expected]
