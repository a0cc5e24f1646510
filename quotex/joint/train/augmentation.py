"""Variants of labelled raw documents, in the forms that users' text takes and the corpora lack."""

import random
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain

from quotex.coref.capitals import runs
from quotex.document import Document, Entity, Quote, Span
from quotex.text.alignment import moved
from quotex.text.lang import RELEASED

Edit = tuple[int, int, str]  # replace these characters by this text
_MARKS = [("“", "”"), ('"', '"'), ("«", "»"), ("« ", " »"), ("'", "'"), ("‘", "’"), ("''", "''"), ("“", '"')]
_OPENING_MARKS = frozenset(opening[0] for opening, _ in _MARKS)
_DOUBLE = '"“”'
_NEGATIONS = {
    "said": ["did not say", "didn't say", "would not say", "never said", "has not said", "declined to say"],
    "says": ["does not say", "is not saying"],
    "confirmed": ["did not confirm", "has not confirmed"],
    "claimed": ["never claimed", "did not claim"],
    "disse": ["não disse", "nunca disse", "não chegou a dizer"],
    "diz": ["não diz"],
    "afirmou": ["não afirmou", "nunca afirmou", "jamais afirmou"],
    "confirmou": ["não confirmou"],
    "admitiu": ["nunca admitiu"],
}
_SENTENCE_GAP = re.compile(
    r"(?<=[^\W\d_]{3}[.?!])\s+(?=[^\W\d_a-zà-ÿ])|(?<=[.?!][\"”])\s+(?=[A-Z“])|(?<=\w\.)\s+(?=[\"“]\w)"
)


def varied(document: Document, names: Sequence[str], chance: random.Random) -> Document:
    """The document, changed in some ways at random. `names` are words of people's names, to swap in."""
    if document.text is None:
        return document
    steps: list[tuple[float, Callable[[Document], Document]]] = [
        (0.5, lambda d: _edited(d, _swapped_names(d, names, chance))),
        (0.3, lambda d: _edited(d, _lost_commas(d))),
        (0.15, lambda d: _negated(d, chance)),
        (0.1, lambda d: _reopened(d, chance)),
        (0.3, lambda d: _edited(d, _paragraphs(d, chance))),
        (0.1, lambda d: _edited(d, _dashes(d, chance))),
        (0.15, lambda d: _edited(d, _lost_marks(d, chance))),
        (0.25, lambda d: _edited(d, _other_marks(d, chance))),
        (0.1, lambda d: _edited(d, _line_breaks(d, chance))),
        (0.04, lambda d: _edited(d, _spaced_punctuation(d))),
    ]
    for share, step in steps:
        if chance.random() < share:
            document = step(document)
    return document


def excerpt(document: Document, chance: random.Random) -> Document | None:
    """A few sentences as a document of their own, if no quotation in them loses its author by the cut."""
    text = document.text or ""
    cuts = [(0, 0), *(gap.span() for gap in _free_gaps(document)), (len(text), len(text))]
    first = chance.randrange(len(cuts) - 1)
    last = min(first + chance.randint(1, 4), len(cuts) - 1)
    part = Span(cuts[first][1], cuts[last][0])
    quotes = [quote for quote in document.quotes if any(part.overlaps(span) for span in quote.content)]
    if not text or any(quote.author and not part.contains(quote.author) for quote in quotes):
        return None
    cut = _cut(document, part)
    return _unclosed(cut, chance) if chance.random() < 0.25 else cut


def sections(document: Document, length: int) -> list[Document]:
    """A long document in parts of about `length` characters, cut between sentences where it can be."""
    text = document.text or ""
    if len(text) <= length:
        return [document]
    gaps = [gap.end() for gap in _free_gaps(document)]
    found = []
    start = 0
    while start < len(text):
        within = gaps[bisect_right(gaps, start) : bisect_right(gaps, start + length)]
        end = within[-1] if within and start + length < len(text) else start + length
        found.append(_cut(document, Span(start, min(end, len(text)))))
        start = end
    return found


def _cut(document: Document, part: Span) -> Document:
    def convert(span: Span) -> Span | None:
        return Span(span.start - part.start, span.end - part.start) if part.contains(span) else None

    return replace(moved(document, convert), text=(document.text or "")[part.slice])


def _unclosed(document: Document, chance: random.Random) -> Document:
    """End the text inside its last quotation, if its speaker came before."""
    text = document.text or ""
    marked = _in_marks(document)
    quote = next((quote for span, quote in document.pieces("direct") if marked and span == marked[-1]), None)
    if not (quote and quote.author and quote.author < marked[-1] and text[marked[-1].start].isupper()):
        return document
    span = marked[-1]
    ending = "." if text[span.end - 1].isalnum() and chance.random() < 0.7 else ""
    longer = Span(span.start, span.end + len(ending))
    kept = moved(document, lambda other: longer if other == span else other if other.end <= span.end else None)
    return replace(kept, text=text[: span.end] + ending)


def interview(document: Document, names: Sequence[str], chance: random.Random) -> Document | None:
    """A document's longer direct quotations, set as the turns of two speakers."""
    said = [(document.text or "")[span.slice].rstrip(",") for span, _ in document.pieces("direct")]
    said = [words for words in said if len(words) > 25 and words[0].isupper()][: chance.randint(2, 6)]
    if len(said) < 2 or not names:
        return None
    speakers = [" ".join(chance.choices(names, k=chance.randint(1, 2))) for _ in range(2)]
    separator = chance.choice([": ", ": ", " - ", " – "])
    line_end = chance.choice(["\n", "\n\n", " "])
    text = ""
    quotes = []
    authors = []
    for turn, words in enumerate(said):
        if words[-1] not in ".?!":
            words += "." if turn % 2 else "?"
        text += line_end if turn else ""
        authors.append(Span(len(text), len(text) + len(speakers[turn % 2])))
        text += speakers[turn % 2] + separator + words
        quotes.append(Quote("direct", (Span(len(text) - len(words), len(text)),), author=authors[-1]))
    entities = tuple(Entity("person", tuple(authors[side::2])) for side in range(2))
    return Document(document.id, text=text, entities=entities, quotes=tuple(quotes))


def has_unmarked_speech(document: Document) -> bool:
    """Whether a raw document has a long direct quotation that no mark opens, as an interview or a block has."""
    text = document.text or ""
    long = [span for span, _ in document.pieces("direct") if span.end - span.start > 200]
    return any(_OPENING_MARKS.isdisjoint(text[max(span.start - 2, 0) : span.start]) for span in long)


def decoys(words: Sequence[str], chance: random.Random) -> list[Span]:
    """For version 1, a few spans that look like mentions: runs of capitals, and an article with its noun."""
    phrases = [Span(at, at + 2) for at, word in enumerate(words[:-1]) if word.lower() in RELEASED.articles]
    return [span for span in [*runs(words, Span(0, len(words))), *phrases] if chance.random() < 0.06]


def name_words(document: Document) -> set[str]:
    """The words of the document's full personal names."""
    mentions = [m for entity in document.entities if entity.type != "organisation" for m in entity.mentions]
    spelled = [(document.text or "")[mention.slice].split() for mention in mentions]
    return {word for words in spelled if 1 < len(words) < 4 and all(map(_is_name, words)) for word in words}


def _is_name(word: str) -> bool:
    return len(word) > 3 and word.isalpha() and word.istitle()


def _edited(document: Document, edits: Iterator[Edit]) -> Document:
    """Text that is inserted at a span's edge stays outside it."""
    text = document.text or ""
    kept = [(0, 0, "")]
    for edit in sorted(edits):
        if edit[0] >= kept[-1][1]:
            kept.append(edit)
    starts, ends, _ = zip(*kept, strict=True)
    shifts = [0, *accumulate(len(new) - (end - start) for start, end, new in kept)]
    pieces = [new + text[end:following] for (_, end, new), following in zip(kept, [*starts[1:], None], strict=True)]

    def convert(span: Span) -> Span | None:
        start = span.start + shifts[bisect_right(ends, span.start)]
        end = span.end + shifts[bisect_left(starts, span.end)]
        return Span(start, end) if start < end else None

    return replace(moved(document, convert), text="".join(pieces))


def _in_marks(document: Document) -> list[Span]:
    text = f"{document.text} "
    spans = {span for span, _ in document.pieces("direct")}
    return sorted(span for span in spans if text[span.start - 1] in _DOUBLE and text[span.end] in _DOUBLE)


def _free_gaps(document: Document) -> list[re.Match[str]]:
    """The gaps between sentences that no label spans."""
    covered = bytearray(len(document.text or ""))
    owners = [*(quote.content for quote in document.quotes), *(entity.mentions for entity in document.entities)]
    for span in chain.from_iterable(owners):
        covered[span.slice] = b"\1" * (span.end - span.start)
    return [gap for gap in _SENTENCE_GAP.finditer(document.text or "") if not covered[gap.start()]]


def _swapped_names(document: Document, names: Sequence[str], chance: random.Random) -> Iterator[Edit]:
    """First names mostly stay, since they tell whom "he" and "she" mean."""
    first_names = {document.written(entity.name).split()[0] for entity in document.entities if entity.name}
    swapped = [word for word in sorted(name_words(document)) if word not in first_names or chance.random() < 0.3]
    swaps = {word: chance.choice(names) for word in swapped if names}
    swaps |= {word.upper(): other.upper() for word, other in swaps.items()}
    words = re.finditer(r"[A-ZÀ-Ý]\w{3,}", document.text or "")
    return ((*word.span(), swaps[word[0]]) for word in words if word[0] in swaps)


def _lost_commas(document: Document) -> Iterator[Edit]:
    """Between an author's name and somebody else's before it, as in "After meeting Ann Lee, Bo Ray said"."""
    names = {span for entity in document.entities for span in entity.named}
    ends = {span.end for span in names}
    for author in names.intersection(quote.author for quote in document.quotes):
        comma = author.start - 2
        if comma in ends and (document.text or "")[comma : author.start] == ", ":
            yield comma, comma + 1, ""


def _negated(document: Document, chance: random.Random) -> Document:
    """What somebody did not say is no quotation."""
    authors = Counter(quote.author for quote in document.quotes)
    kept = []
    edits = []
    for quote in document.quotes:
        cue = quote.cue
        is_plain = quote.kind == "indirect" and authors[quote.author] == 1
        negations = _NEGATIONS.get(document.written(cue)) if cue else None
        if cue and negations and is_plain and cue.end + 1 == quote.content[0].start and chance.random() < 0.5:
            edits.append((cue.start, cue.end, chance.choice(negations)))
            continue
        kept.append(quote)
    return _edited(replace(document, quotes=tuple(kept)), iter(edits))


def _spaced_punctuation(document: Document) -> Iterator[Edit]:
    """As a tokeniser leaves text."""
    marks = re.finditer(r'(?<=[^\W\d])[,.?!:](?![\w.])|(?<=[,.?!])["”]', document.text or "")
    return ((mark.start(), mark.start(), " ") for mark in marks)


def _other_marks(document: Document, chance: random.Random) -> Iterator[Edit]:
    """Titles and scare quotes change too, or the new marks would always mean speech."""
    opening, closing = chance.choice(_MARKS)
    for pair in re.finditer(r'(?<![\w.,])["“](?=\w)[^"“”]{1,1500}(?<=\S)["”]', document.text or ""):
        yield from ((pair.start(), pair.start() + 1, opening), (pair.end() - 1, pair.end(), closing))


def _lost_marks(document: Document, chance: random.Random) -> Iterator[Edit]:
    """Only where the speech stays plain: the opening mark before a reporting clause, or the last of a paragraph."""
    text = document.text or ""
    for span in _in_marks(document):
        if span.end - span.start > 25 and text[span.start].isupper() and chance.random() < 0.4:
            if re.match(r"\.?[ \t]*(\r?\n|$)", text[span.end + 1 : span.end + 6]) and text[span.end - 1] in ".?!":
                yield span.end, span.end + 1, ""
            elif "," in text[span.end - 1 : span.end + 2] and ". " not in text[span.slice]:
                yield span.start - 1, span.start, ""


def _dashes(document: Document, chance: random.Random) -> Iterator[Edit]:
    text = document.text or ""
    dash = chance.choice("——–-")
    for span in _in_marks(document):
        before = text[: span.start - 1].rstrip()
        if text[span.start].isupper() and before[-1:] in ".?!" and text[span.end + 1 : span.end + 3] == ", ":
            yield len(before), span.start, ("\n\n" if before else "") + f"{dash} "
            yield span.end, span.end + 2, f" {dash}" if chance.random() < 0.75 else ","


def _paragraphs(document: Document, chance: random.Random) -> Iterator[Edit]:
    share = chance.choice([0, 0.4, 0.8])
    return ((*gap.span(), "\n\n" if chance.random() < share else " ") for gap in _free_gaps(document))


def _line_breaks(document: Document, chance: random.Random) -> Iterator[Edit]:
    lines = re.finditer(rf"[^\n]{{{chance.randint(40, 80)},}}? ", document.text or "")
    return ((line.end() - 1, line.end(), "\n") for line in lines)


def _reopened(document: Document, chance: random.Random) -> Document:
    """Break quotations into two paragraphs, of which only the second closes its mark."""
    text = document.text or ""
    marked = set(_in_marks(document))
    quotes = []
    edits = []
    for quote in document.quotes:
        span = quote.content[0]
        gaps = list(_SENTENCE_GAP.finditer(text, span.start, span.end))
        if quote.kind == "direct" and len(quote.content) == 1 and span in marked and gaps:
            start, end = chance.choice(gaps).span()
            quotes += [replace(quote, content=(part,)) for part in (Span(span.start, start), Span(end, span.end))]
            edits.append((start, end, "\n\n" + text[span.start - 1]))
        else:
            quotes.append(quote)
    return _edited(replace(document, quotes=tuple(quotes)), iter(edits))
