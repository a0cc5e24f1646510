"""LitBank (Bamman, Lewke and Mansoor 2020; Sims and Bamman 2020): English fiction, labelled by its own annotators."""

from functools import cache
from itertools import accumulate
from pathlib import Path

from quotex.document import Document, Entity, Origin, Quote, Span
from quotex.text.tokens import plain


@cache
def documents(folder: Path) -> list[Document]:
    """Every excerpt, tokenised. All of them are in the test split."""
    return [_document(folder, path) for path in sorted(folder.glob("quotations/tsv/*.txt"))]


def _document(folder: Path, path: Path) -> Document:
    sentences = [line.split(" ") for line in path.read_text(encoding="utf-8").splitlines()]
    words = tuple(word for line in sentences for word in line)
    starts = (0, *accumulate(map(len, sentences)))

    def span(row: list[str]) -> Span:
        first_sentence, first_word, last_sentence, last_word = map(int, row[2:6])
        return Span(starts[first_sentence] + first_word, starts[last_sentence] + last_word + 1)

    files = [path.with_suffix(".ann"), folder / "coref" / "tsv" / f"{path.stem}.ann"]
    rows = [line.split("\t") for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    mentions = {row[1]: span(row) for row in rows if row[0] == "MENTION"}
    speakers = {row[1]: row[2] for row in rows if row[0] == "ATTRIB"}
    chains: dict[str, list[Span]] = {}
    for row in rows:
        if row[0] == "COREF" and row[2] in speakers.values():
            chains.setdefault(row[2], []).append(mentions[row[1]])
    quotes = []
    for row in rows:
        if row[0] == "QUOTE":
            inside = _without_marks(words, span(row))
            # The corpus names a speaker's chain, not a mention, so only scores by entity mean anything here.
            speaker = speakers.get(row[1], "")
            author = min(chains.get(speaker, []), default=None)
            quotes.append(Quote("direct", (inside,), author=author))
    return Document(
        path.stem,
        "test",
        Origin(path.relative_to(folder).as_posix()),
        words=words,
        sentence_starts=starts[:-1],
        entities=tuple(Entity("person", tuple(sorted(chain))) for chain in chains.values()),
        quotes=tuple(quotes),
    )


def _without_marks(words: tuple[str, ...], span: Span) -> Span:
    start = span.start
    end = span.end
    if plain(words[start]) in ('"', "'", "-"):
        start += 1
    if plain(words[end - 1]) in ('"', "'"):
        end -= 1
    return Span(start, end) if start < end else span
