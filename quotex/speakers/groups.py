"""Which names across an archive are one speaker's, decided on the weight of what all the articles say."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from quotex.document import folded
from quotex.extraction.quotations import Speaker
from quotex.extraction.results import Result

_MAJORITY = 4  # a fuller name must outweigh all its rivals this many times over
_NAMESAKE_WEIGHT = 0.5  # of an article that has a name which ends in the short one, but does not link the two
# How many articles that use a short name alone does one article that links it to the fuller name speak for?
_ONE_WORD_REACH = 10
_SEVERAL_WORDS_REACH = 4
_UNLIKE_REACH = 2
_UNLIKE_LINKS = 2  # articles needed to join names that do not look alike, since one may be a mistake

name_key = lru_cache(maxsize=1 << 16)(folded)


@dataclass
class _Evidence:
    """What the archive says of one name. Every count is of articles."""

    spellings: Counter[str] = field(default_factory=Counter)
    alone: int = 0  # it is the fullest name that the article gives somebody
    links: Counter[str] = field(default_factory=Counter)  # it is short for another name
    types: Counter[str] = field(default_factory=Counter)
    genders: Counter[str] = field(default_factory=Counter)
    filed_under: set[str] = field(default_factory=set)  # its groups in results that were saved with them


class NameGroups:
    """Add every article, and then ask for groups. The order of the articles makes no difference."""

    def __init__(self, aliases: Mapping[str, str] | None = None) -> None:
        self.aliases = _followed({name_key(alias): name for alias, name in (aliases or {}).items()})
        self._evidence: dict[str, _Evidence] = defaultdict(_Evidence)
        self._titles: dict[str, str] | None = None

    def add(self, result: Result) -> None:
        """Take in one article, before any filter, so that filters never change the groups."""
        speakers = [piece.speaker for piece in result.quotations if piece.speaker]
        self.add_names(speakers, result.forms, result.names)

    def add_names(
        self, speakers: Iterable[Speaker], forms: Iterable[tuple[str, str]], names: Mapping[str, str | None]
    ) -> None:
        """Take in one article's speakers, its short names with their full ones, and its other names' types."""
        self._titles = None
        forms = list(forms)
        types = dict.fromkeys(full for _, full in forms) | dict(names)
        genders = {}
        for speaker in speakers:
            if speaker.name and speaker.group:
                self._evidence[name_key(speaker.name)].filed_under.add(name_key(speaker.group))
            if name := speaker.group or speaker.name:
                types[name] = speaker.type or types.get(name)
                genders[name] = speaker.gender or genders.get(name)
        for name, kind in types.items():
            evidence = self._evidence[name_key(name)]
            evidence.spellings[name] += 1
            evidence.alone += 1
            if kind:
                evidence.types[kind] += 1
            if gender := genders.get(name):
                evidence.genders[gender] += 1
        for short, full in {(name_key(short), name_key(full)) for short, full in forms}:
            if short != full:
                self._evidence[short].links[full] += 1

    def group_of(self, name: str | None, saved_group: str | None = None, is_noun: bool = False) -> str | None:
        """The ranked name that a speaker's name belongs under, or None if it names nobody across articles."""
        if name and name_key(name) in self.aliases:
            return self.aliases[name_key(name)]
        if saved_group:
            return self._title(saved_group)
        if name is None or is_noun:
            return None
        evidence = self._evidence.get(name_key(name))
        if evidence and len(evidence.filed_under) == 1 and not evidence.links:
            return self._title(*evidence.filed_under)  # a name typed into a sheet goes where its other rows are
        return self._title(name)

    def grouped(self, result: Result) -> Result:
        """The same result, with each speaker's `group` filled in."""

        def with_group(speaker: Speaker) -> Speaker:
            return replace(speaker, group=self.group_of(speaker.name, speaker.group, speaker.name in result.nouns))

        return result.with_speakers(with_group)

    def reason(self, name: str, group: str) -> str:
        """Why a name is in a group, in a few words."""
        key = name_key(name)
        if key == name_key(group):
            return "spelling"
        if key in self.aliases:
            return "alias"
        links = self._evidence[key].links if key in self._evidence else {}
        count = sum(articles for full, articles in links.items() if self._title(full) == group)
        if not count:
            return "grouped so in the saved results"
        return f"linked in {count} article{'s' if count > 1 else ''}"

    def _title(self, name: str) -> str:
        if self._titles is None:
            self._titles = _Merger(self._evidence, self.aliases).titles()
        return self._titles.get(name_key(name), name)


class _Merger:
    """Settles the longest names first, so that a short one weighs whole groups against each other."""

    def __init__(self, evidence: Mapping[str, _Evidence], aliases: Mapping[str, str]) -> None:
        self.evidence = {key: facts for key, facts in evidence.items() if facts.alone}
        self.aliases = aliases
        self.roots = {key: name_key(name) for key, name in aliases.items()}
        self.ending_in: dict[str, list[str]] = defaultdict(list)
        for key in self.evidence:
            words = key.split()
            for start in range(1, len(words)):
                self.ending_in[" ".join(words[start:])].append(key)

    def titles(self) -> dict[str, str]:
        """For each name's key, the ranked name of its group."""
        for key in sorted(self.evidence, key=_length, reverse=True):
            if key not in self.roots:
                self.roots[key] = self._root(key)
        return {
            key: self.aliases.get(root) or usual(self.evidence[root].spellings) or ""
            for key, root in self.roots.items()
        }

    def _root(self, key: str) -> str:
        facts = self.evidence[key]
        links = {full: count for full, count in facts.links.items() if _length(full) > _length(key)}
        if not links:
            return key
        weights: dict[str, float] = defaultdict(float)
        linked: dict[str, list[str]] = defaultdict(list)
        for full, count in links.items():
            weights[self.roots[full]] += count
            linked[self.roots[full]].append(full)
        for namesake in self.ending_in.get(key, ()):
            if not self._differ(key, namesake):
                unlinked = self.evidence[namesake].alone - links.get(namesake, 0)
                weights[self.roots[namesake]] += _NAMESAKE_WEIGHT * unlinked
        leader = max(linked, key=lambda root: (weights[root], _length(root)))
        # "Luiz Inácio Lula" and "Luiz Inácio Lula da Silva" are no rivals for "Lula".
        rivals = sum(weight for root, weight in weights.items() if not _nested(root, leader))
        if weights[leader] < _MAJORITY * rivals or any(self._differ(key, full) for full in linked[leader][:1]):
            return key
        support = sum(links[full] for full in linked[leader])
        return leader if self._is_enough(key, linked[leader], support) else key

    def _is_enough(self, key: str, fuller: list[str], support: int) -> bool:
        """Whether the articles that link a name to fuller ones can speak for those that use it alone."""
        alone = self.evidence[key].alone
        if any(_abbreviates(key, full) and not self._is_two_names(full) for full in fuller):
            reach = _SEVERAL_WORDS_REACH if " " in key else _ONE_WORD_REACH
            return alone <= reach * support
        return support >= _UNLIKE_LINKS and alone <= _UNLIKE_REACH * support

    def _is_two_names(self, key: str) -> bool:
        """Whether it is two people's names run together, as where a caption touches the text."""
        words = key.split()
        halves = ((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(2, len(words) - 1))
        return any(first in self.evidence and second in self.evidence for first, second in halves)

    def _differ(self, one: str, other: str) -> bool:
        """Whether the articles mark two names as of different types or genders."""
        first = self.evidence[one]
        second = self.evidence[other]
        pairs = [(usual(first.types), usual(second.types)), (usual(first.genders), usual(second.genders))]
        return any(ours and theirs and ours != theirs for ours, theirs in pairs)


def usual(counts: Mapping[str, int]) -> str | None:
    """The most frequent value. A tie goes by the alphabet, so that the order of the articles does not decide."""
    return min(counts, key=lambda value: (-counts[value], value), default=None)


def _followed(aliases: Mapping[str, str]) -> dict[str, str]:
    """Each alias with the name at the end of its chain, and each such name with itself."""
    ends: dict[str, str] = {}
    for alias, name in aliases.items():
        chain = {alias}
        while name_key(name) in aliases and name_key(name) not in chain and name_key(name) not in ends:
            chain.add(name_key(name))
            name = aliases[name_key(name)]
        name = ends.setdefault(name_key(name), name)
        ends |= dict.fromkeys(chain, name)
    return ends


def _length(key: str) -> tuple[int, int, str]:
    return key.count(" "), len(key), key


def _nested(one: str, other: str) -> bool:
    shorter, longer = sorted([set(one.split()), set(other.split())], key=len)
    return shorter <= longer


def _abbreviates(short: str, full: str) -> bool:
    """Whether the short name is some of the full one's words, or some of its initials, in order."""
    words = full.split()
    initials = [word[0] for word in words]
    return _in_order(short.split(), words) or (len(short) > 1 and _in_order(short.replace(" ", ""), initials))


def _in_order(parts: Iterable[str], whole: Iterable[str]) -> bool:
    remaining = iter(whole)
    return all(part in remaining for part in parts)
