"""The small parts that are fitted beside the network: the speaker linker, both confidences and the name threshold."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from quotex.coref import attribution, forms, gender
from quotex.coref.attribution import NAMELESS
from quotex.coref.mentions import NAME, Mention, Passage, in_order
from quotex.document import Document
from quotex.joint import naming
from quotex.joint.decoding import ScoredPiece
from quotex.joint.model import Encode, Model, evidence
from quotex.joint.train import speaker_labels
from quotex.nn import loglinear
from quotex.scoring import AuthorRule, same_author, speakers
from quotex.text.alignment import Aligned
from quotex.text.intervals import outermost

Examples = list[tuple[list[loglinear.Option], int]]
ModelFor = Callable[[Document], Model]  # a model of two languages, set to the document's

# On the dev splits, lower ones let in too many wrong names, and higher ones withheld too many right ones.
_THRESHOLDS = (0.5, 0.55, 0.6)
_WRONG_NAME_COST = 2  # right names that are worth giving up to avoid a wrong one
_FEWEST = 200  # examples that a confidence is fitted on, if the model has one already
_ROUNDS = 2
_MISTYPED = 0.08


def with_linker(model: Model, labelled: Sequence[Document], model_for: ModelFor | None = None) -> Model:
    """The model with the parts of its linker that need only labels. A part that they cannot teach stays as it is."""
    if not model.links_names:
        return _with_capitals_linker(model, labelled)
    names: Examples = []
    genders: Examples = []
    chance = random.Random(0)
    for document in filter(speaker_labels.has_names, labelled):
        own = model_for(document) if model_for else model
        aligned = own.aligned(document)
        labels = aligned.in_tokens()
        passage = speaker_labels.passage_of(own.reader.page(aligned), labels, own.lists[own.lang])
        owners = {span: number for number, entity in enumerate(labels.entities) for span in entity.named}
        tagged = in_order(Mention(span, NAME, labels.entities[owners[span]].type) for span in outermost(owners))
        names += forms.examples(passage, _mistyped(tagged, passage, chance), owners)
        persons = [mention.span.start for mention in tagged if mention.type == "person"]
        authors = {quote.author for quote in labels.quotes}
        for entity in labels.entities:
            if entity.type == "person" and not authors.isdisjoint(entity.mentions):
                genders.append((gender.options(passage, entity, persons), gender.ANSWERS.index(entity.gender)))
    linker = model.speakers
    linker = replace(linker, forms=loglinear.fit(names) or linker.forms, gender=loglinear.fit(genders) or linker.gender)
    return replace(model, speakers=linker)


def calibrated(
    model: Model,
    development: Sequence[Document],
    rule: AuthorRule,
    encode: Encode | None = None,
    model_for: ModelFor | None = None,
) -> Model:
    """The model with confidences that are chances, and its name threshold, all fitted on documents new to its network.

    `confidence` becomes the chance that a piece has both the right span and the right author.
    """
    models = [model_for(document) if model_for else model for document in development]
    readers = [(own, own.aligned(document)) for own, document in zip(models, development, strict=True)]
    readers = [(own, aligned) for own, aligned in readers if aligned.tokens]
    if model.links_names:
        findings = [(aligned.in_tokens(), own.findings(aligned, encode)) for own, aligned in readers]
        model = _with_attribution(model, [pair for pair in findings if speaker_labels.has_names(pair[0])])
        pieces = [naming.linked(found, model.speakers, model.name_threshold)[0] for _, found in findings]
    else:
        pieces = [_decoded(own, aligned, encode) for own, aligned in readers]
    examples: Examples = []
    for (_, aligned), found in zip(readers, pieces, strict=True):
        gold = {(span, quote.kind): quote.author for quote in aligned.in_tokens().quotes for span in quote.content}
        for item in found:
            is_right = item.piece in gold and same_author(gold[item.piece], item.author, rule)
            examples.append(([{}, evidence(item)], int(is_right)))
    if model.calibration and len(examples) < _FEWEST:
        return model
    return replace(model, calibration=loglinear.fit(examples))


def _mistyped(names: Sequence[Mention], passage: Passage, chance: random.Random) -> list[Mention]:
    """A tagger is sometimes wrong about a type, so a linker must not learn to trust them blindly."""
    spellings = sorted({tuple(passage.words[name.span.slice]) for name in names})
    wrong = {form for form in spellings if chance.random() < _MISTYPED}
    other = {"person": "organisation", "organisation": "person", "other": "organisation"}
    return [
        name._replace(type=other.get(name.type, name.type)) if tuple(passage.words[name.span.slice]) in wrong else name
        for name in names
    ]


def _decoded(model: Model, aligned: Aligned, encode: Encode | None) -> list[ScoredPiece]:
    return model.decoder.decode(model.reader.page(aligned), encode(aligned) if encode else None)[0]


def _with_attribution(model: Model, findings: Sequence[tuple[Document, naming.Findings]]) -> Model:
    """Each choice depends on those before it, so the weights are fitted again on the choices that they lead to."""
    weights = model.speakers.attribution
    for _ in range(_ROUNDS):
        judged = [item for labels, found in findings for item in _judged(weights, labels, found)]
        if len(judged) < _FEWEST:
            return model
        examples = [(question.options, (*right, True).index(True)) for question, right in judged]
        weights = loglinear.fit(examples, penalty=2.0)
    names = [
        (question.answer.confidence, right[question.entities.index(question.answer.entity)])
        for labels, found in findings
        for question, right in _judged(weights, labels, found)
        if question.answer.entity != NAMELESS
    ]

    def worth(threshold: float) -> float:
        return sum(1 if is_right else -_WRONG_NAME_COST for confidence, is_right in names if confidence >= threshold)

    linker = replace(model.speakers, attribution=weights)
    return replace(model, speakers=linker, name_threshold=max(_THRESHOLDS, key=worth))


def _judged(
    weights: loglinear.Option, labels: Document, found: naming.Findings
) -> Iterator[tuple[attribution.Question, list[bool]]]:
    """The question of each quotation, with whether each of its entities is right.

    Words that the labels give to nobody count too: a name on them would put them in somebody's mouth.
    """
    labelled = speakers.said_in(labels)
    names = [speakers.comparable(labels.written(bearer.name.span)) for bearer in found.evidence.bearers]
    questions = attribution.questions(weights, found.evidence)
    for utterance, question in zip(found.evidence.utterances, questions, strict=True):
        overlapping = [said for said in labelled if said.span.overlaps(utterance.span)]
        if overlapping:
            true = max(overlapping, key=lambda said: speakers.overlap_share(said.span, utterance.span))
            yield question, [not true.name if e == NAMELESS else names[e] in true.forms for e in question.entities]
        else:
            yield question, [False] * len(question.entities)


def _with_capitals_linker(model: Model, labelled: Sequence[Document]) -> Model:
    documents = [Aligned.of(document, model.lang) for document in labelled]
    in_tokens = [aligned.in_tokens() for aligned in documents]
    heads = {document.words[mention.end - 1] for document in in_tokens for mention in document.mentions()}
    model = replace(model, nouns=frozenset(head for head in heads if head.islower()))
    examples = []
    for aligned, labels in zip(documents, in_tokens, strict=True):
        if any(len(entity.mentions) > 1 for entity in labels.entities):
            examples += model.linker(aligned, model.reader.page(aligned)).examples(labels)
    return replace(model, linking=loglinear.fit(examples)) if examples else model
