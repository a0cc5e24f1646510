"""The small parts that are fitted once the network is trained: the name linker, and confidence."""

from collections.abc import Sequence
from dataclasses import replace

from quotex.document import Document
from quotex.joint.model import Encode, Model, evidence
from quotex.nn import loglinear
from quotex.scoring import AuthorRule, same_author
from quotex.text.alignment import Aligned


def with_linker(model: Model, labelled: Sequence[Document]) -> Model:
    """Labels that link no mentions, as PolNeAR's, teach nothing here: the model then keeps the weights that it has."""
    documents = [Aligned.of(document, model.lang) for document in labelled]
    in_tokens = [aligned.in_tokens() for aligned in documents]
    heads = {document.words[mention.end - 1] for document in in_tokens for mention in document.mentions()}
    model = replace(model, nouns=frozenset(head for head in heads if head.islower()))
    examples = []
    for aligned, labels in zip(documents, in_tokens, strict=True):
        if any(len(entity.mentions) > 1 for entity in labels.entities):
            examples += model.linker(aligned, model.reader.page(aligned)).examples(labels)
    return replace(model, linking=loglinear.fit(examples)) if examples else model


def calibrated(model: Model, development: Sequence[Document], rule: AuthorRule, encode: Encode | None = None) -> Model:
    """Confidence becomes the chance that a piece has both the right span and the right author."""
    examples: list[tuple[list[loglinear.Option], int]] = []
    for aligned in (Aligned.of(document, model.lang) for document in development):
        gold = {(span, quote.kind): quote.author for quote in aligned.in_tokens().quotes for span in quote.content}
        for item in model.decoder.decode(model.reader.page(aligned), encode(aligned) if encode else None)[0]:
            same = same_author(gold.get(item.piece), item.author, rule)
            examples.append(([{}, evidence(item)], int(item.piece in gold and same)))
    return replace(model, calibration=loglinear.fit(examples))
