"""A corrected sheet, laid over the results that it was written from."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from quotex.extraction.quotations import Quotation
from quotex.extraction.results import Result
from quotex.formats.saved.edits import SheetRow

Place = tuple[str, int, int]


def place_of(piece: Quotation) -> Place:
    """What tells a piece from the others of its article."""
    return piece.kind, piece.start, piece.end


class Corrections:
    """A row finds its article by the text, and its quotation by the offsets. Of two for one, the later prevails."""

    def __init__(self, rows: Iterable[SheetRow] = ()) -> None:
        self._by_text: dict[str, list[SheetRow]] = defaultdict(list)
        self._unused: dict[str, None] = {}
        for row in rows:
            self._by_text[row.digest].append(row)
            if row.is_correction:
                self._unused[row.place] = None

    @property
    def unused(self) -> list[str]:
        """The places of the corrected rows that have met no quotation so far."""
        return list(self._unused)

    def rows_of(self, result: Result) -> list[SheetRow]:
        """An article's rows. Of copies of one text, those with its id; if the id has changed, those of all."""
        rows = self._by_text.get(result.digest, [])
        return [row for row in rows if row.article.id == result.article.id] or rows

    def apply(self, result: Result) -> Result:
        """The same result, with the user's speakers, and with what they marked as wrong set aside."""
        if not self._by_text:
            return result
        present = set(map(place_of, result.quotations + result.wrong))
        corrected: dict[Place, tuple[SheetRow, Quotation]] = {}
        for row in self.rows_of(result):
            for piece in row.pieces:
                if row.is_correction and place_of(piece) in present:
                    corrected[place_of(piece)] = (row, piece)
                    self._unused.pop(row.place, None)
        if not corrected:
            return result
        kept = []
        wrong = list(result.wrong)
        for piece in result.quotations:
            if place_of(piece) not in corrected:
                kept.append(piece)
                continue
            row, edited = corrected[place_of(piece)]
            if row.is_wrong:
                wrong.append(piece)
            else:
                kept.append(replace(piece, speaker=edited.speaker))
        typed = {piece.speaker.name for piece in kept if piece.speaker and piece.speaker.corrected}
        return replace(result, quotations=kept, wrong=wrong, nouns=[name for name in result.nouns if name not in typed])
