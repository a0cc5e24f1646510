"""Lemmas, tags, entities and dependencies from spaCy, over our own tokens."""

from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from itertools import pairwise
from typing import Any

from quotex.support.errors import QuotexError
from quotex.text.alignment import Aligned
from quotex.text.marks import breaks_paragraph

SPACY_MODELS = {"en": "en_core_web_sm", "pt": "pt_core_news_md"}
_LONGEST_PART = 2000  # tokens that are parsed at once


@dataclass(frozen=True)
class Parse:
    """One value a token. A sentence's root is its own head."""

    words: list[str]
    lemmas: list[str]
    tags: list[str]
    classes: list[str]  # universal parts of speech
    entities: list[str]  # "" outside one
    heads: list[int]
    relations: list[str]
    sentence_starts: list[int]
    paragraph_starts: list[int]


def tokenised(document: Any) -> Aligned:
    """The document split at spaces and punctuation in any language: spaCy's models expect contractions whole."""
    return Aligned.of(document, "en")


def parse(document: Aligned, lang: str) -> Parse:
    """spaCy's analysis of the document's tokens, a paragraph at a time."""
    nlp = pipeline(lang)
    tokens = document.tokens
    from spacy.tokens import Doc

    paragraphs = [
        at for at in range(len(tokens)) if at == 0 or breaks_paragraph(document.text, tokens[at - 1], tokens[at])
    ]
    cuts = [at for ends in pairwise([*paragraphs, len(tokens)]) for at in range(*ends, _LONGEST_PART)]
    words = [token.text.encode(errors="replace").decode() for token in tokens]
    found = Parse(words, [], [], [], [], [], [], [], paragraphs)
    parts = (Doc(nlp.vocab, words=words[start:end]) for start, end in pairwise([*cuts, len(words)]))
    for start, part in zip(cuts, nlp.pipe(parts, batch_size=32), strict=True):
        found.sentence_starts.extend(start + sentence.start for sentence in part.sents)
        for token in part:
            found.lemmas.append(token.lemma_.lower())
            found.tags.append(token.tag_)
            found.classes.append(token.pos_)
            found.entities.append(token.ent_type_)
            found.heads.append(start + token.head.i)
            found.relations.append(token.dep_)
    return found


@cache
def pipeline(lang: str) -> Any:
    """The language's spaCy pipeline, or an error that says how to install it."""
    name = SPACY_MODELS[lang]
    if not (find_spec("spacy") and find_spec(name)):
        raise QuotexError(
            f"QSample needs spaCy and {name}: install quotex's `qsample` extra, "
            f"then run `python -m spacy download {name}`."
        )
    import spacy

    return spacy.load(name)
