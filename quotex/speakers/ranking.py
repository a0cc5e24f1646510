"""Who gets quoted: counts for each speaker, whole and split by a column."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from quotex.extraction.quotations import SPEAKER_FACTS
from quotex.extraction.results import Result
from quotex.extraction.statements import JoinedQuotation
from quotex.speakers.groups import NameGroups
from quotex.speakers.merging import usual
from quotex.speakers.splits import Split, Value

# What is said of a speaker in fewer of their articles than one in this many is more often a mistake than a fact.
_RAREST_USUAL = 10


@dataclass
class Tally:
    spellings: Counter[str] = field(default_factory=Counter)
    quotations: int = 0
    words: int = 0
    articles: set[int] = field(default_factory=set)
    facts: dict[tuple[str, str], set[int]] = field(default_factory=dict)  # the articles that give ("role", "mayor")

    def add(self, other: "Tally") -> None:
        self.spellings.update(other.spellings)
        self.quotations += other.quotations
        self.words += other.words
        self.articles |= other.articles
        for fact, articles in other.facts.items():
            self.facts.setdefault(fact, set()).update(articles)

    def usual(self, fact: str) -> str | None:
        """The type, role, affiliation or gender that the most articles give, if a tenth or more of them do."""
        counts = {value: len(articles) for (name, value), articles in self.facts.items() if name == fact}
        return usual({value: count for value, count in counts.items() if count * _RAREST_USUAL >= len(self.articles)})


@dataclass(frozen=True)
class Merged:
    """Another name whose quotations are counted in a row."""

    name: str
    quotations: int
    reason: str


@dataclass(frozen=True)
class Ranked:
    name: str | None  # None only in a split ranking, for the speakers that have no name
    quotations: int
    words: int
    articles: int
    also_written: list[str]
    type: str | None = None
    role: str | None = None
    affiliation: str | None = None
    gender: str | None = None
    merged: list[Merged] = field(default_factory=list)
    by: dict[str, Value] = field(default_factory=dict)  # in a split ranking, this row's value in each column

    def to_json(self) -> dict[str, Any]:
        """Its fields in order, with the columns of `by` as keys of their own."""
        record = vars(self) | {"merged": [dict(vars(item)) for item in self.merged]}
        del record["by"]
        return record | self.by


@dataclass(frozen=True)
class Ranking:
    rows: list[Ranked]  # the named speakers, the most quoted first
    quotations: int  # all that were counted, named or not
    unnamed: int  # of them, those with no named speaker
    unmarked_gender: int  # and those whose speaker's gender the text does not mark
    by: tuple[str, ...] = ()  # the keys of each split row's `by`
    split_rows: list[Ranked] = field(default_factory=list)  # in order of `by`, and then as `rows`; the unnamed last
    held_back: dict[str, int] = field(default_factory=dict)  # of the unnamed, the doubtful ones of each ranked name

    @property
    def shown(self) -> list[Ranked]:
        """The split rows if a split was asked for, and otherwise the plain ones."""
        return self.split_rows if self.by else self.rows


class _Heading(NamedTuple):
    """What a quotation is counted under, until the whole archive has said which names belong together."""

    name: str | None
    saved_group: str | None
    is_noun: bool
    is_doubtful: bool
    values: tuple[Value, ...]


class SpeakerCounts:
    """Counts quotations as they stream by. `by` names the columns to split by."""

    def __init__(self, by: Sequence[str] = ()) -> None:
        self._splits = [Split(column) for column in dict.fromkeys(by)]
        self._tallies: dict[_Heading, Tally] = defaultdict(Tally)
        self._articles = 0
        self._unmarked_gender = 0

    def add(self, result: Result) -> None:
        """Count one article's quotations."""
        of_article = [split.in_article(result) for split in self._splits]
        self._articles += 1
        for statement in result.statements:
            values = [split.of(statement, value) for split, value in zip(self._splits, of_article, strict=True)]
            self._count(statement, result.nouns, tuple(values))

    def add_statements(self, statements: Iterable[JoinedQuotation], nouns: Container[str]) -> None:
        """Count one article's quotations, where nothing is split."""
        self._articles += 1
        for statement in statements:
            self._count(statement, nouns, ())

    def ranking(self, groups: NameGroups, warn: Callable[[str], None] = lambda message: None) -> Ranking:
        """The counts so far under each group's name. `warn` is told of dates that cannot be read for certain."""
        labels = [split.labels(warn) for split in self._splits]
        keys = tuple(split.key(Ranked.__dataclass_fields__) for split in self._splits)
        whole: dict[str | None, Tally] = defaultdict(Tally)
        parts: dict[tuple[str | None, tuple[Value, ...]], Tally] = defaultdict(Tally)
        held_back: Counter[str] = Counter()
        for heading, tally in self._tallies.items():
            group = groups.group_of(heading.name, heading.saved_group, heading.is_noun)
            if group and groups.is_held_back(group, heading.saved_group, heading.is_doubtful):
                held_back[group] += tally.quotations
                group = None
            whole[group].add(tally)
            if keys:
                values = tuple(label.get(value, value) for label, value in zip(labels, heading.values, strict=True))
                parts[group, values].add(tally)
        rows = [_row(group, tally, groups, {}) for group, tally in whole.items() if group]
        split_rows = [
            _row(group, tally, groups, dict(zip(keys, values, strict=True))) for (group, values), tally in parts.items()
        ]
        return Ranking(
            rows=sorted(rows, key=_place),
            quotations=sum(tally.quotations for tally in whole.values()),
            unnamed=whole[None].quotations,
            unmarked_gender=self._unmarked_gender,
            by=keys,
            split_rows=sorted(split_rows, key=_place),
            held_back=dict(held_back),
        )

    def _count(self, statement: JoinedQuotation, nouns: Container[str], values: tuple[Value, ...]) -> None:
        speaker = statement.speaker
        name = speaker.name if speaker else None
        is_doubtful = speaker is not None and speaker.is_name_doubtful
        tally = self._tallies[_Heading(name, speaker.group if speaker else None, name in nouns, is_doubtful, values)]
        tally.quotations += 1
        tally.words += statement.words
        tally.articles.add(self._articles)
        if name:
            tally.spellings[name] += 1
        if speaker is None or speaker.gender is None:
            self._unmarked_gender += 1
        for fact in SPEAKER_FACTS:
            if value := getattr(speaker, fact, None):
                tally.facts.setdefault((fact, value), set()).add(self._articles)


def _row(group: str | None, tally: Tally, groups: NameGroups, by: dict[str, Value]) -> Ranked:
    if group is None:
        return Ranked(None, tally.quotations, tally.words, len(tally.articles), [], by=by)
    others = sorted(tally.spellings.keys() - {group})
    return Ranked(
        name=group,
        quotations=tally.quotations,
        words=tally.words,
        articles=len(tally.articles),
        also_written=others,
        type=tally.usual("type"),
        role=tally.usual("role"),
        affiliation=tally.usual("affiliation"),
        gender=tally.usual("gender"),
        merged=[Merged(name, tally.spellings[name], groups.reason(name, group)) for name in others],
        by=by,
    )


def _place(row: Ranked) -> tuple[Any, ...]:
    values = [(value is None, isinstance(value, str), value or 0) for value in row.by.values()]
    return values, row.name is None, -row.quotations, -row.words, row.name or ""
