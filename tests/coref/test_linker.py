"""The speaker linker, on evidence that is built by hand."""

import numpy as np
import pytest

from quotex.coref import attribution, forms, gender, links
from quotex.coref.attribution import NAMELESS, Evidence, Utterance
from quotex.coref.linker import SpeakerLinker
from quotex.coref.mentions import NAME, Mentions
from quotex.document import Span
from quotex.joint.model import Model, shipped_path
from quotex.joint.train import markup
from quotex.joint.train.speaker_labels import SpeakerLabels


@pytest.fixture(scope="module")
def model():
    return Model.load(shipped_path("en"))


def labelled(model, marked):
    aligned = model.aligned(markup.parsed("a", "dev", marked))
    labels = aligned.in_tokens()
    return labels, SpeakerLabels.of(model.reader.page(aligned), labels, model.lists["en"], frozenset(), True)


@pytest.mark.parametrize(
    "marked",
    [
        "A=person B=person\n{A|Rui de Sá Lemos} met {B|Ann Lee}. {A|Lemos} left, and {B|Lee} stayed.",
        "A=organisation B=organisation\nThe {A|Bank of the North} ({A|BN}) sued {B|Northway}. The {A|BN} won.",
        "A=person B=person\n{A|Tom Reed} and his wife, {B|Jo Reed}, farm. Mrs {B|Reed} sows and Mr {A|Reed} reaps.",
        "A=organisation B=person\nThe {A|Fundação Reed} opened. {B|Reed} spoke.",
        "A=person B=organisation\n{A|Paul Tate} joined the {B|PT}. The {B|PT} won.",
        "A=organisation B=organisation\n{A|Norwich City} beat {B|Norwich United}. {A|Norwich City} won.",
        "A=person B=person\n{A|Rand Paul} met {B|Paul Ryan}.",
        "A=person B=person\n{A|Harry Lister} met {B|Barry Lister}.",
        "A=person B=person\n{A|John Hale} met the coach. {B|Johnson} left.",
        "A=person B=person\n{A|Tom Reed} met {B|Tom Hale}. — {A|Tom Reed} (@{A|tomreed})",
    ],
)
def test_the_forms_of_a_name_go_to_one_bearer(model, marked):
    labels, speakers = labelled(model, marked)
    bearers = forms.grouped(model.speakers.forms, speakers.passage, speakers.mentions.items).bearers
    assert sorted(sorted(bearer.names) for bearer in bearers) == sorted(list(e.named) for e in labels.entities)


def test_a_surname_that_two_share_is_in_doubt(model):
    _, speakers = labelled(model, "A=person B=person\n{A|Tom Reed} and {B|Sam Reed} farm. {A|Reed} sows.")
    doubts = forms.grouped(model.speakers.forms, speakers.passage, speakers.mentions.items).doubts
    assert doubts[speakers.mentions.items[-1].span] > 0.15


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("{A|Maria Lee} spoke.", None),
        ("{A|John Lee} spoke.", None),
        ("Mr {A|Maria Lee} spoke.", "m"),
        ("{A|John Lee} spoke. {A.m|She} left.", "f"),
        ("The {A.role|spokeswoman}, {A|Kim Lee}, spoke.", "f"),
    ],
)
def test_gender_comes_from_marks_and_never_from_a_first_name(model, marked, expected):
    labels, speakers = labelled(model, f"A=person\n{marked}")
    (person,) = labels.entities
    assert gender.marked(model.speakers.gender, speakers.passage, person, [person.name.start]) == expected


def test_an_entity_is_offered_once_on_each_side_by_its_nearest_name(model):
    marked = "A=person B=person\n{A|Ann Lee} met {B|Bo Ray}. {A|Lee} left. {A.m|She} rang {B|Ray}, and {B|Ray} came."
    _, speakers = labelled(model, marked)
    (row,) = links.choices(speakers.passage, speakers.mentions, np.array([3])).targets.tolist()
    assert [target for target in row if target != links.NOBODY] == [2, 1, 4]


def test_chances_are_followed_through_a_chain_of_mentions(model):
    _, speakers = labelled(model, "A=person\n{A|Ann Lee} came. {A.m|The mayor} sat. {A.m|She} rose.")
    targets = np.array([[links.NOBODY, 0], [links.NOBODY, 1]])
    chances = np.array([[0.4, 0.6], [0.5, 0.5]])
    owners, _ = attribution.followed(speakers.mentions, {}, np.array([1, 2]), targets, chances)
    assert owners[2] == pytest.approx({0: 0.3, NAMELESS: 0.7})


def linked(model, authors, threshold):
    """Each quotation's author and name, where `authors` are its chances over: Ann Lee, Bo Ray, Lee."""
    labels, speakers = labelled(model, "A=person B=person\n{A|Ann Lee} met {B|Bo Ray}. {A|Lee} left. Yes. No.")
    items = speakers.mentions.items
    bearers = [forms.Bearer(items[n], (), names=list(entity.named)) for n, entity in enumerate(labels.entities)]
    mentions = Mentions(items, np.array([0, 1, 0]))
    assert {item.kind for item in items} == {NAME}
    utterances = [Utterance(Span(9 + 2 * n, 10 + 2 * n), "direct", None, own, 0.0) for n, own in enumerate(authors)]
    evidence = Evidence(speakers.passage, mentions, bearers, [{0: 1.0}, {1: 1.0}, {0: 1.0}], [0, 1, 2], utterances)
    entities, answers = SpeakerLinker().linked(evidence, threshold)
    names = {mention: entity.name and labels.written(entity.name) for entity in entities for mention in entity.mentions}
    spans = [None if answer.author == links.NOBODY else items[answer.author].span for answer in answers]
    return [(span and labels.written(span), names.get(span)) for span in spans]


def test_an_entity_s_mentions_add_up(model):
    assert linked(model, [{0: 0.25, 1: 0.4, 2: 0.35}], 0.5) == [("Lee", "Ann Lee")]


def test_a_doubtful_name_is_withheld_and_its_author_kept(model):
    assert linked(model, [{1: 0.4, 2: 0.6}], 0.7) == [("Lee", None)]


def test_a_doubtful_quotation_does_not_borrow_a_sure_one_s_name(model):
    assert linked(model, [{2: 1.0}, {1: 0.4, 2: 0.6}], 0.7) == [("Lee", "Ann Lee"), (None, None)]


def test_a_description_is_most_like_the_name_that_stands_beside_a_kindred_noun(model):
    aligned = model.aligned(
        markup.parsed(
            "a",
            "dev",
            "A=person B=person\nThe lawyer {A|Ann Lee} left. The striker {B|Jo Reed} scored. "
            '"{d1|No}," said {a1 A.m|the attorney}.',
        )
    )
    page = model.reader.page(aligned)
    speakers = SpeakerLabels.of(
        page, aligned.in_tokens(), model.lists["en"], frozenset(), True, model.meanings(page, None)
    )
    options = links.choices(speakers.passage, speakers.mentions, np.array([2]))
    beside = dict(zip(options.targets[0].tolist(), options.features[0, :, -1].tolist(), strict=True))
    assert beside[0] > beside[1]
