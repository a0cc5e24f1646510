"""Whole quotations, for tables and counts: interrupted pieces are joined, and a mixed quotation counts once."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from quotex.document import clean
from quotex.extraction.quotations import Quotation

KINDS = ("direct", "indirect", "mixed")
_SENTENCE_END = re.compile(r"""(?<!\b[A-Z])(?<!\b[DMS]r)[.?!]["”»'’]?(\s+)(?=["“«'‘—]? ?[A-ZÀ-Ý])|(\s*\n\s*\n\s*)""")
_SENTENCE_REACH = 600  # characters on each side


@dataclass
class JoinedQuotation:
    pieces: list[Quotation]
    inner: list[Quotation] = field(default_factory=list)  # the direct parts of a mixed quotation

    @property
    def kind(self) -> str:
        return "mixed" if self.inner else self.pieces[0].kind

    @property
    def text(self) -> str:
        return " […] ".join(clean(piece.text) for piece in self.pieces)

    @property
    def words(self) -> int:
        return sum(len(piece.text.split()) for piece in self.pieces)

    @property
    def confidence(self) -> float | None:
        return min((piece.confidence for piece in self.pieces if piece.confidence is not None), default=None)

    def sentence(self, text: str) -> str:
        """From the beginning of its first sentence to the end of its last."""
        start, end = self.pieces[0].start, self.pieces[-1].end
        earliest, latest = max(start - _SENTENCE_REACH, 0), end + _SENTENCE_REACH
        before = [match.end() for match in _SENTENCE_END.finditer(text, earliest, start + 1) if match.end() <= start]
        after = _SENTENCE_END.search(text, end - 1, latest)
        return clean(text[max(before, default=earliest) : after.start(after.lastindex or 0) if after else latest])


def statements(text: str, quotations: Sequence[Quotation]) -> list[JoinedQuotation]:
    """`quotations` are in the order that `extract` gives."""
    found: list[JoinedQuotation] = []
    latest: dict[str, JoinedQuotation] = {}
    for piece in quotations:
        around, previous = latest.get("indirect"), latest.get(piece.kind)
        if piece.kind == "direct" and around and piece.end <= around.pieces[-1].end:
            around.inner.append(piece)
        elif previous and _continues(text, previous.pieces[-1], piece):
            previous.pieces.append(piece)
        else:
            found.append(JoinedQuotation([piece]))
            if not previous or previous.pieces[-1].end <= piece.start:
                latest[piece.kind] = found[-1]
    return found


def _continues(text: str, first: Quotation, second: Quotation) -> bool:
    """Whether only their reporting clause stands between two pieces, within one sentence."""
    cue = first.cue or second.cue
    if cue is None or first.speaker != second.speaker or not first.end <= cue.start < second.start:
        return False
    if second.start - first.end > _SENTENCE_REACH or (second.cue or cue) != cue:
        return False
    return not _SENTENCE_END.search(text, cue.start, second.start + 1)
