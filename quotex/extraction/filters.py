"""Which quotations a user asked for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from quotex.document import clean, folded
from quotex.extraction.quotations import Quotation
from quotex.extraction.results import Result
from quotex.extraction.statements import KINDS, JoinedQuotation
from quotex.support.errors import QuotexError

Several = str | Sequence[str] | None
_TERM = re.compile(r'["“]([^"”]+)["”]|(\w+)')  # a phrase between marks, or one word


def several(given: Several) -> tuple[str, ...]:
    """None, one or many values, always as a tuple."""
    if given is None:
        return ()
    return (given,) if isinstance(given, str) else tuple(given)


@dataclass(frozen=True)
class Filter:
    """A quotation must pass every filter that is given, by any one of that filter's values."""

    speaker: Several = None  # words of a speaker's name, or of how the text refers to them
    kind: Several = None
    min_confidence: float = 0.0
    match: Several = None  # words that the quotation's sentence must all have
    groups: tuple[str, ...] = ()  # ranked names, whose quotations pass as those of `speaker` do

    def __post_init__(self) -> None:
        for kind in several(self.kind):
            if kind not in KINDS:
                raise QuotexError(f"There is no kind {kind!r}. Choose among {', '.join(KINDS)}.")
        for words in several(self.match):
            if not folded(words):
                raise QuotexError(f"There is no word to match in {words!r}. Give letters or digits.")

    def __call__(self, result: Result) -> Result:
        """The same result, with only the quotations that pass."""
        if self.kind or self.min_confidence:
            result = replace(result, quotations=self._of_kind_and_confidence(result))
        if self.speaker or self.groups:
            result = replace(result, quotations=self._of_speakers(result))
        if self.match:
            matching = [item for item in result.statements if self._matches(item.sentence(result.article.text))]
            kept = _pieces(matching)
            result = replace(result, quotations=[piece for piece in result.quotations if piece in kept])
        return result

    def names(self, *spellings: str | None) -> bool:
        """Whether the words of a `speaker` stand in one of them, whatever the case and accents."""
        written = [f" {folded(spelling or '')} " for spelling in spellings]
        return any(words in spelling for words in self._speaker_words for spelling in written)

    def described(self) -> list[str]:
        """A phrase for each filter in force, such as `kind: direct or mixed`."""
        values = {
            "speaker": (*self.groups, *several(self.speaker)),
            "kind": several(self.kind),
            "words": several(self.match),
        }
        phrases = [f"{name}: {' or '.join(given)}" for name, given in values.items() if given]
        if self.min_confidence:
            phrases.append(f"confidence: {self.min_confidence:g} or more")
        return phrases

    def _of_kind_and_confidence(self, result: Result) -> list[Quotation]:
        kinds = several(self.kind) or KINDS
        mixed = _pieces([item for item in result.statements if item.inner]) if "mixed" in kinds else set()
        of_kind = [piece for piece in result.quotations if piece.kind in kinds or piece in mixed]
        return [piece for piece in of_kind if piece.confidence is None or piece.confidence >= self.min_confidence]

    def _of_speakers(self, result: Result) -> list[Quotation]:
        # A group's quotations are taken whole, as the ranking counts them.
        kept = _pieces([item for item in result.statements if item.speaker and item.speaker.group in self._groups])
        if self.speaker:
            spoken = [(piece, piece.speaker) for piece in result.quotations if piece.speaker]
            kept |= {piece for piece, speaker in spoken if self.names(speaker.text, speaker.name)}
        return [piece for piece in result.quotations if piece in kept]

    def _matches(self, sentence: str) -> bool:
        words = f" {folded(sentence)} "
        return any(all(term in words for term in terms) for terms in self._match_terms)

    @cached_property
    def _groups(self) -> frozenset[str]:
        return frozenset(self.groups)

    @cached_property
    def _speaker_words(self) -> list[str]:
        return [f" {folded(words)} " for words in several(self.speaker)]

    @cached_property
    def _match_terms(self) -> list[list[str]]:
        return [
            [f" {folded(phrase or word)} " for phrase, word in _TERM.findall(clean(words))]
            for words in several(self.match)
        ]


def _pieces(statements: Sequence[JoinedQuotation]) -> set[Quotation]:
    return {piece for statement in statements for piece in statement.pieces + statement.inner}
