"""Who is quoted, across articles."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field

from quotex.document import folded
from quotex.extraction.statements import JoinedQuotation


@dataclass
class Tally:
    spellings: Counter[str] = field(default_factory=Counter)
    quotations: int = 0
    words: int = 0
    articles: set[int] = field(default_factory=set)

    def add(self, other: "Tally") -> None:
        self.spellings += other.spellings
        self.quotations += other.quotations
        self.words += other.words
        self.articles |= other.articles


@dataclass(frozen=True)
class Ranked:
    name: str
    quotations: int
    words: int
    articles: int
    also_written: list[str]


class SpeakerIndex:
    """A short name joins a fuller one only if some article uses both for one person, and no article for another."""

    def __init__(self, aliases: Mapping[str, str] | None = None) -> None:
        self.aliases = {folded(alias): name for alias, name in (aliases or {}).items()}
        self.tallies: dict[str, Tally] = defaultdict(Tally)
        self.fuller: dict[str, dict[str, str]] = defaultdict(dict)  # for each short form: folded and written full names
        self.unnamed = 0
        self._articles = 0

    def add(
        self, statements: Iterable[JoinedQuotation], forms: Iterable[tuple[str, str]], nouns: Container[str] = ()
    ) -> None:
        """One article. `forms` pairs each short name in it with the full one that it stands for there."""
        self._articles += 1
        for short, full in forms:
            if folded(short) != folded(full):
                self.fuller[folded(short)].setdefault(folded(full), full)
        for statement in statements:
            speaker = statement.pieces[0].speaker
            if speaker and speaker.name and (speaker.name not in nouns or folded(speaker.name) in self.aliases):
                self.tallies[folded(speaker.name)].add(
                    Tally(Counter([speaker.name]), 1, statement.words, {self._articles})
                )
            else:
                self.unnamed += 1

    def ranking(self) -> list[Ranked]:
        groups: dict[str, Tally] = defaultdict(Tally)
        titles: dict[str, str] = {}
        for tally in self.tallies.values():
            name = self._fullest(tally.spellings.most_common(1)[0][0], frozenset())
            titles.setdefault(folded(name), name)
            groups[folded(name)].add(tally)
        ranked = [
            Ranked(titles[key], t.quotations, t.words, len(t.articles), sorted(t.spellings.keys() - {titles[key]}))
            for key, t in groups.items()
        ]
        return sorted(ranked, key=lambda row: (-row.quotations, -row.words, row.name))

    def _fullest(self, name: str, seen: frozenset[str]) -> str:
        key = folded(name)
        if key in self.aliases or key in map(folded, self.aliases.values()):
            return self.aliases.get(key, name)
        longer = [full for other, full in self.fuller.get(key, {}).items() if other not in seen]
        found = {folded(fullest := self._fullest(full, seen | {key})): fullest for full in longer}
        # "Luiz Inácio Lula" and "Luiz Inácio Lula da Silva" are no rivals for "Lula".
        longest = max(found, key=len, default="")
        return found[longest] if found and all(set(other.split()) <= set(longest.split()) for other in found) else name
