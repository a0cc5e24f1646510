"""Whole quotations, for tables and counts: interrupted pieces are joined, and a mixed quotation counts once."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from quotex.document import clean
from quotex.extraction.quotations import Excerpt, Quotation, Speaker, sentence_around

KINDS = ("direct", "indirect", "mixed")
GAP = " […] "  # stands for the reporting clause between two pieces
_LONGEST_CLAUSE = 600  # characters


@dataclass
class JoinedQuotation:
    """What a sheet shows as one row, and what a ranking counts as one quotation."""

    pieces: list[Quotation]
    inner: list[Quotation] = field(default_factory=list)  # the direct parts of a mixed quotation

    @property
    def kind(self) -> str:
        return "mixed" if self.inner else self.pieces[0].kind

    @property
    def text(self) -> str:
        return GAP.join(clean(piece.text) for piece in self.pieces)

    @property
    def words(self) -> int:
        return sum(len(piece.text.split()) for piece in self.pieces)

    @property
    def confidence(self) -> float | None:
        return min((piece.confidence for piece in self.pieces if piece.confidence is not None), default=None)

    @property
    def speaker(self) -> Speaker | None:
        return self.pieces[0].speaker

    @property
    def cue(self) -> Excerpt | None:
        return next((piece.cue for piece in self.pieces if piece.cue), None)

    @property
    def start(self) -> int:
        return self.pieces[0].start

    @property
    def end(self) -> int:
        return self.pieces[-1].end

    def sentence(self, text: str) -> str:
        """From the beginning of its first sentence to the end of its last.

        `text` is the article. It is read only for pieces that do not carry their sentence.
        """
        sentences = [_sentence(text, piece) for piece in self.pieces]
        joined = sentences[0].text
        for previous, sentence in pairwise(sentences):
            shared = previous.end - sentence.start
            if shared < 0:
                joined += " " + sentence.text
            elif sentence.end > previous.end:
                joined += sentence.text[shared:]
        return clean(joined)


def statements(text: str, quotations: Sequence[Quotation]) -> list[JoinedQuotation]:
    """The whole quotations that the pieces make. `quotations` are in the order that `extract` gives."""
    found: list[JoinedQuotation] = []
    around: JoinedQuotation | None = None  # the reported speech that a direct piece may lie in
    # Only a speaker's own pieces decide what joins, so leaving other speakers out changes nothing.
    latest: dict[tuple[str, Speaker | None], JoinedQuotation] = {}
    for piece in quotations:
        lies_inside = around is not None and piece.end <= around.end
        if around and lies_inside and piece.kind == "direct":
            around.inner.append(piece)
            continue
        statement = latest.get((piece.kind, piece.speaker))
        if statement and _continues(text, statement.pieces[-1], piece):
            statement.pieces.append(piece)
        else:
            statement = JoinedQuotation([piece])
            found.append(statement)
            latest[piece.kind, piece.speaker] = statement
        if piece.kind == "indirect" and not lies_inside:
            around = statement
    return found


def _continues(text: str, first: Quotation, second: Quotation) -> bool:
    """Whether only their reporting clause stands between two pieces of one speaker, within one sentence."""
    cue = first.cue or second.cue
    if cue is None or not first.end <= cue.start < second.start:
        return False
    if second.start - first.end > _LONGEST_CLAUSE or (second.cue or cue) != cue:
        return False
    return _sentence(text, second).start <= cue.start


def _sentence(text: str, piece: Quotation) -> Excerpt:
    return piece.sentence or sentence_around(text, piece.start, piece.end)
