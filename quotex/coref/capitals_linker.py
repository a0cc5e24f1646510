"""Link pronouns and descriptions, such as "ele" and "o prefeito", to the names in their document."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice, repeat

from quotex.coref import capitals as names
from quotex.coref.capitals import Person
from quotex.document import Document, Entity, Span
from quotex.nn import loglinear
from quotex.nn.loglinear import Option
from quotex.text.lang.lexicon import ARTICLES, PREPOSITIONS, PRONOUNS

_RECENT, _AHEAD = 14, 4  # people that a mention may refer to: those mentioned last, and those not named yet

Likeness = Callable[[str, str], float]
Choose = Callable[[Span, list[Person | None], list[Option]], Person | None]


@dataclass
class _Known:
    """What the text has shown of somebody so far."""

    last: Span
    name_gender: str  # a guess from the first name's ending
    gender: str = ""
    descriptions: dict[str, None] = field(default_factory=dict)  # words next to the name, and earlier descriptions
    takes_article: bool = False  # as organisations do
    mentions: int = 0
    quoted: int = 0


@dataclass(frozen=True)
class Linker:
    words: tuple[str, ...]
    lang: str
    sentences: Sequence[int]
    likeness: Likeness
    nouns: frozenset[str]  # words that describe people, and so are no names though they begin a sentence

    def entities(
        self, weights: Mapping[str, float], mentions: Sequence[Span], authors: set[Span]
    ) -> tuple[Entity, ...]:
        def choose(mention: Span, people: list[Person | None], options: list[Option]) -> Person | None:
            scores = loglinear.scores(weights, options)
            return people[scores.index(max(scores))]

        people = self._walk(mentions, authors, choose)
        linked = {mention for person in people for mention in person.named + person.unnamed}
        found = [Entity("other", tuple(sorted({*p.named, *p.unnamed})), p.name, typed=False) for p in people]
        groups: dict[str | Span, list[Span]] = {}
        for mention in mentions:
            if mention not in linked:
                groups.setdefault(mention if self._head(mention) in PRONOUNS else self._head(mention), []).append(
                    mention
                )
        return (*found, *(Entity("other", tuple(group), self._label(group), typed=False) for group in groups.values()))

    def _label(self, group: Sequence[Span]) -> Span | None:
        """Whoever has no proper name goes by a capitalised noun, such as "Polícia", if the text has one."""
        nouns = (mention for mention in group if mention.end - mention.start == 1 and self._head(mention) in self.nouns)
        return next((m for m in nouns if self.words[m.start][0].isupper() and self._head(m) not in PRONOUNS), None)

    def examples(self, labels: Document) -> list[tuple[list[Option], int]]:
        """The choices that a labelled document poses, each after the right answers to those before it."""
        owners = {mention: number for number, entity in enumerate(labels.entities) for mention in entity.mentions}
        found = []

        def choose(mention: Span, people: list[Person | None], options: list[Option]) -> Person | None:
            same = [p is not None and owners[mention] in map(owners.get, p.named) for p in people]
            found.append((options, same.index(True) if any(same) else 0))
            return people[found[-1][1]]

        self._walk(labels.mentions(), {quote.author for quote in labels.quotes if quote.author}, choose)
        return found

    def _walk(self, mentions: Sequence[Span], authors: set[Span], choose: Choose) -> list[Person]:
        name_of = {mention: self._name_in(mention) for mention in mentions}
        inner = set(filter(None, name_of.values()))
        runs = list(names.runs(self.words, Span(0, len(self.words))))
        extra = set(self._likely_people(runs, mentions, inner)) if self.lang != "pt" else set()
        people = names.people(self.words, sorted(inner | extra), runs)
        bearer = {name: person for person in people for name in person.named}
        known = {person: self._first_impression(person) for person in people}
        upcoming = sorted(people, key=lambda person: person.named[0], reverse=True)
        recent: list[Person] = []
        speaker: _Known | None = None
        for mention in sorted({*mentions, *extra}):
            name = name_of.get(mention, mention)
            if name is None:
                while upcoming and upcoming[-1].named[0] < mention:
                    upcoming.pop()
                near, quoted = [*recent, *upcoming[: -_AHEAD - 1 : -1]], mention in authors
                options = self._options(mention, [known[p] for p in near], speaker, quoted)
                if person := choose(mention, [None, *near], [self._nobody(mention, quoted), *options]):
                    known[person].descriptions[self._head(mention)] = None
                    known[person].gender = self._gender(mention) or known[person].gender
            else:
                person = bearer.get(name)
            if person:
                person.unnamed += [mention] if mention != name else []
                facts = known[person]
                facts.last, facts.mentions, facts.quoted = (
                    mention,
                    facts.mentions + 1,
                    facts.quoted + (mention in authors),
                )
                recent = [person, *(other for other in recent if other is not person)][:_RECENT]
            if mention in authors:
                speaker = known[person] if person else None
        return people

    def _name_in(self, mention: Span) -> Span | None:
        begins_sentence = mention.start == 0 or self.sentences[mention.start - 1] < self.sentences[mention.start]
        if begins_sentence and mention.end - mention.start == 1 and self._head(mention) in self.nouns:
            return None
        return names.name_in(self.words, mention, self.lang)

    def _likely_people(self, runs: Sequence[Span], mentions: Sequence[Span], known: set[Span]) -> Iterator[Span]:
        """Outside Portuguese the network finds only sources, so other mentions of people are found by their look."""
        taken = {at for mention in mentions for at in range(mention.start, mention.end)}
        surnames = {self.words[name.end - 1] for name in known}
        for run in runs:
            if not (run.end - run.start > 1 or self.words[run.start] in surnames):
                continue
            name = names.without_titles(self.words, run)
            before = self.words[run.start - 1].lower() if run.start else ""
            parts = self.words[name.slice]
            shaped = (
                2 <= len(parts) <= 3 and all(part.istitle() for part in parts) and parts[0].lower() not in PREPOSITIONS
            )
            placed = self.words[run.start].lower() not in ARTICLES and before not in ("the", "in", "at", "on")
            if taken.isdisjoint(range(run.start, run.end)) and (parts[-1] in surnames or (shaped and placed)):
                yield name

    def _first_impression(self, person: Person) -> _Known:
        first = self.words[person.name.start].lower()
        facts = _Known(person.named[0], name_gender="f" if first.endswith("a") else "m" if first[-1] in "onrl" else "")
        for name in dict.fromkeys([person.name, *person.named[:4]]):
            start = max(name.start - 12, bisect_left(self.sentences, self.sentences[name.start]))
            before = [word.lower() for word in self.words[start : name.start]]
            after = self.words[name.end + 1 : name.end + 5] if self.words[name.end : name.end + 1] == (",",) else ()
            facts.takes_article |= bool(before) and before[-1] in ARTICLES and before != ["a"]
            phrase = self._describing(before)
            for word in [*phrase, *after, self.words[name.start]]:
                facts.descriptions |= dict.fromkeys([word.lower(), word.lower().removeprefix("ex-")])
            if self.lang == "pt" and len(phrase) > 1:
                facts.gender = facts.gender or ARTICLES.get(phrase[0], "")
        return facts

    @staticmethod
    def _describing(before: list[str]) -> list[str]:
        """The phrase that describes the name after it: "o prefeito de Recife ,", but not "o advogado de"."""
        if not before or before[-1] in PREPOSITIONS or (before[-1] in ARTICLES and PREPOSITIONS & {*before[-2:-1]}):
            return []
        reach = len(before) if before[-1] == "," else 4
        for at in reversed(range(max(len(before) - reach, 0), len(before) - 1)):
            if before[at] == "," and before[-1] != ",":
                return before[at + 1 :]
            if before[at] in ARTICLES and (before[-1] != "," or not at or before[at - 1] not in ("de", "em")):
                return before[at:]
        return before[-reach:]

    def _nobody(self, mention: Span, quoted: bool) -> Option:
        """The option of linking a mention to no one."""
        head, first = self._head(mention), self.words[mention.start].lower()
        kind = _kind(head)
        plural = head.endswith("s") or head in ("they", "we", "it", "i", "you", "who")
        vague = first in ("um", "uma", "an", "one") or (first == "a" and self.lang != "pt")
        flags = [f"none {kind}", f"none plural {plural}", f"none vague {vague}", f"none head {head}"]
        return dict.fromkeys([*flags, f"none {kind} quoted {quoted}", f"none bare {first == head}"], 1.0)

    def _options(self, mention: Span, people: list[_Known], speaker: _Known | None, quoted: bool) -> Iterator[Option]:
        head, gender, sentences = self._head(mention), self._gender(mention), self.sentences
        kind, bare = _kind(head), head.removeprefix("ex-")
        for rank, facts in enumerate(people, 1):
            last, ahead = facts.last.start, facts.mentions == 0
            lead = max(last - 3, 0)
            described = head in facts.descriptions or bare in facts.descriptions
            names_gender = gender == facts.name_gender if gender and facts.name_gender else None
            option = _flags(
                kind,
                ("rank", "ahead" if ahead else min(rank, 5), described),
                ("sentences", ahead, min(abs(sentences[mention.start] - sentences[last]).bit_length(), 4)),
                ("gender", gender == facts.gender if gender and facts.gender else None),
                ("name's gender", names_gender, bool(facts.gender)),
                ("spoke last", facts is speaker, quoted),
                ("spoke", min(facts.quoted, 2), quoted),
                ("mentions", min(facts.mentions.bit_length(), 3)),
                ("described", described),
                ("subject", sentences[lead] < sentences[last]),
                ("article", facts.takes_article),
                ("object", not PREPOSITIONS.isdisjoint(self.words[lead:last])),
            )
            if kind == "description" and not described:
                likeness = max(map(self.likeness, repeat(head), islice(reversed(facts.descriptions), 24)), default=0)
                option = {**option, "likeness": 4 * likeness, f"head {head} {facts.takes_article}": 1.0}
            yield option

    def _head(self, mention: Span) -> str:
        return self.words[mention.end - 1].lower()

    def _gender(self, mention: Span) -> str:
        first = self.words[mention.start].lower()
        return PRONOUNS.get(first) or (ARTICLES.get(first, "") if self.lang == "pt" else "")


def _kind(head: str) -> str:
    return "pronoun" if head in PRONOUNS else "description"


@lru_cache(maxsize=1 << 12)
def _flags(kind: str, *signs: tuple[object, ...]) -> Option:
    """Features named as in "pronoun rank 2 False". The same signs recur, and naming costs more than finding them."""
    return {" ".join(map(str, (kind, *sign))): 1.0 for sign in signs}
