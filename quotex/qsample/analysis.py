"""What the templates look up about a parsed document, worked out once."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from quotex.document import Span
from quotex.qsample.lists import Lists
from quotex.qsample.parsing import Parse

_NAMED = ("PERSON", "PER", "ORG")
PLACEHOLDER = "#name"


class Constituent(NamedTuple):
    """There is no constituent parser here: a token's dependency subtree stands in, labelled with its relation."""

    span: Span
    label: str
    level: int


class Analysis:
    def __init__(self, parse: Parse, lists: Lists) -> None:
        self.parse = parse
        self.lists = lists
        self.size = len(parse.words)
        hidden = [entity in _NAMED for entity in parse.entities]
        self.words = [PLACEHOLDER if named else word for word, named in zip(parse.words, hidden, strict=True)]
        self.lemmas = [PLACEHOLDER if named else lemma for lemma, named in zip(parse.lemmas, hidden, strict=True)]
        self.sentences = self._of_each_token(parse.sentence_starts)
        self.paragraphs = self._of_each_token(parse.paragraph_starts)
        self.children: list[list[int]] = [[] for _ in parse.words]
        for at, head in enumerate(parse.heads):
            if head != at:
                self.children[head].append(at)
        self.top_down = [at for at, head in enumerate(parse.heads) if head == at]
        for at in self.top_down:
            self.top_down += self.children[at]

    def _of_each_token(self, starts: list[int]) -> list[Span]:
        spans = []
        for start, end in pairwise([*starts, self.size]):
            spans += [Span(start, end)] * (end - start)
        return spans

    def below(self, test: Callable[[int], bool]) -> list[bool]:
        """For each token: whether a direct or indirect dependency parent passes the test."""
        found = [False] * self.size
        for at in self.top_down:
            head = self.parse.heads[at]
            found[at] = head != at and (found[head] or test(head))
        return found

    @cached_property
    def subtrees(self) -> list[Constituent]:
        """The subtree of each token."""
        heads = self.parse.heads
        levels = [0] * self.size
        starts = list(range(self.size))
        ends = list(range(1, self.size + 1))
        for at in self.top_down:
            if heads[at] != at:
                levels[at] = levels[heads[at]] + 1
        for at in reversed(self.top_down):
            starts[heads[at]] = min(starts[heads[at]], starts[at])
            ends[heads[at]] = max(ends[heads[at]], ends[at])
        return [
            Constituent(Span(starts[at], ends[at]), self.parse.relations[at], levels[at]) for at in range(self.size)
        ]

    @cached_property
    def highest(self) -> tuple[dict[int, Constituent], dict[int, Constituent]]:
        """The highest constituent of several tokens that starts at a token, and that ends at one."""
        phrases = [self.subtrees[at] for at in reversed(self.top_down) if self.children[at]]
        by_first_token = {phrase.span.start: phrase for phrase in phrases}
        by_last_token = {phrase.span.end - 1: phrase for phrase in phrases}
        return by_first_token, by_last_token

    @cached_property
    def constituent_ends(self) -> dict[int, set[int]]:
        """For a token at which constituents start: where they end."""
        ends: dict[int, set[int]] = {}
        for span, _, _ in self.subtrees:
            ends.setdefault(span.start, set()).add(span.end)
        return ends

    @cached_property
    def marks(self) -> list[str]:
        """For each token: "opens", "closes", "within" or "". A mark that reopens a paragraph is not counted."""
        states = []
        within = False
        for at, word in enumerate(self.parse.words):
            reopens = within and self.paragraphs[at].start == at
            if word == '"' and not reopens:
                states.append("closes" if within else "opens")
                within = not within
            else:
                states.append("within" if within else "")
        return states

    @cached_property
    def sentence_has(self) -> dict[Span, list[str]]:
        """For each sentence: which of "pronoun", "entity" and "mark" it holds."""
        parse = self.parse
        found = {}
        for sentence in dict.fromkeys(self.sentences):
            part = sentence.slice
            tests = {
                "pronoun": "PRON" in parse.classes[part],
                "entity": any(parse.entities[part]),
                "mark": '"' in parse.words[part],
            }
            found[sentence] = [name for name, passed in tests.items() if passed]
        return found

    @cached_property
    def below_reporting_verb(self) -> list[bool]:
        """For each token: whether a listed reporting verb stands above it."""
        return self.below(lambda at: self.lemmas[at] in self.lists.reporting_verbs)

    @cached_property
    def below_noun_cue(self) -> list[bool]:
        """For each token: whether a listed noun cue stands above it."""
        return self.below(lambda at: self.lemmas[at] in self.lists.noun_cues)

    @cached_property
    def below_according_to(self) -> list[bool]:
        """For each token: whether "according to" stands above it.

        The parser hangs the phrase on the clause that it attributes, so that clause's head is its place too.
        """
        lower = [word.lower() for word in self.parse.words]
        phrases = {
            at
            for at, word in enumerate(lower)
            if word in ("segundo", "conforme") or lower[at : at + 2] in (["according", "to"], ["acordo", "com"])
        }
        heads = self.parse.heads
        places = phrases | {heads[at] if lower[at] == "according" else heads[heads[at]] for at in phrases}
        return self.below(places.__contains__)


class Cues:
    """The tokens that the cue classifier chose."""

    def __init__(self, analysis: Analysis, places: Iterable[int]) -> None:
        self.places = sorted(places)
        self.chosen = set(self.places)
        self.below = analysis.below(self.chosen.__contains__)

    def before(self, at: int) -> int | None:
        """The nearest cue before a token."""
        number = bisect_left(self.places, at)
        return self.places[number - 1] if number else None

    def after(self, at: int) -> int | None:
        """The nearest cue after a token."""
        number = bisect_right(self.places, at)
        return self.places[number] if number < len(self.places) else None

    def count(self, start: int, end: int) -> int:
        """How many cues lie from `start` up to `end`."""
        return bisect_left(self.places, end) - bisect_left(self.places, start)

    def closest(self, span: Span) -> int | None:
        """The nearest cue outside a span; of two as near, the earlier."""
        outside = [at for at in (self.before(span.start), self.after(span.end - 1)) if at is not None]
        return min(outside, key=lambda at: max(span.start - at, at - span.end + 1), default=None)
