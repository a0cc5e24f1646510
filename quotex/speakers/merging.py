"""Whether a short name joins a fuller one, on the weight of what all the articles say. Names here are folded."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

# The fuller name must outweigh its strongest rival, and all its rivals together, this many times over.
_LEAD_OVER_ONE = 4
_LEAD_OVER_ALL = 2
_NAMESAKE_WEIGHT = 0.5  # of an article with a name that begins or ends with the short one, and is not linked to it
# One article that links the two speaks for this many that use the short name alone.
_ONE_WORD_REACH = 10
_OTHER_REACH = 2
_UNLIKE_LINKS = 2  # articles needed to join names that do not look alike, since one may be a mistake
_GENERATIONS = frozenset("jr junior sr senior ii iii filho filha neto netto neta sobrinho".split())


@dataclass
class Evidence:
    """What the archive says of one name. Every count is of articles."""

    spellings: Counter[str] = field(default_factory=Counter)
    alone: int = 0  # it is the fullest name that the article gives somebody
    links: Counter[str] = field(default_factory=Counter)  # it is short for another name
    types: Counter[str] = field(default_factory=Counter)
    genders: Counter[str] = field(default_factory=Counter)
    filed_under: set[str] = field(default_factory=set)  # its groups in results that were saved with them


class Merger:
    """Settles the longest names first, so that a short one weighs whole groups against each other.

    `fixed` gives the group of the names that a user has settled.
    """

    def __init__(self, evidence: Mapping[str, Evidence], fixed: Mapping[str, str]) -> None:
        self._evidence = {name: facts for name, facts in evidence.items() if facts.alone}
        self._roots = dict(fixed)
        self._namesakes: dict[str, set[str]] = defaultdict(set)
        for name in self._evidence:
            for first, last in _cuts(name):
                self._namesakes[first].add(name)
                self._namesakes[last].add(name)

    def roots(self) -> dict[str, str]:
        """For each name, the fullest name of its group."""
        for name in sorted(self._evidence, key=_length, reverse=True):
            if name not in self._roots:
                self._roots[name] = self._root(name)
        return self._roots

    def _root(self, name: str) -> str:
        links = {
            full: count
            for full, count in self._evidence[name].links.items()
            if _length(full) > _length(name) and not self._differ(name, full)
        }
        if not links:
            return name
        weights = self._weights(name, links)
        leader = max((self._roots[full] for full in links), key=lambda root: (weights[root], _length(root)))
        # "Luiz Inácio Lula" and "Luiz Inácio Lula da Silva" are no rivals for "Lula".
        rivals = [weight for root, weight in weights.items() if not _may_be_one(root, leader)]
        if weights[leader] < max(_LEAD_OVER_ONE * max(rivals, default=0), _LEAD_OVER_ALL * sum(rivals)):
            return name
        support = {full: count for full, count in links.items() if self._roots[full] == leader}
        return leader if self._is_enough(name, support) else name

    def _weights(self, name: str, links: Mapping[str, int]) -> dict[str, float]:
        """How much speaks for each group that the name might belong to."""
        weights: dict[str, float] = defaultdict(float)
        for full, count in links.items():
            weights[self._roots[full]] += count
        for namesake in self._namesakes.get(name, ()):
            if not self._differ(name, namesake):
                unlinked = self._evidence[namesake].alone - links.get(namesake, 0)
                weights[self._roots[namesake]] += _NAMESAKE_WEIGHT * unlinked
        return weights

    def _is_enough(self, name: str, support: Mapping[str, int]) -> bool:
        """Whether the articles that link a name to fuller ones can speak for those that use it alone."""
        linking = sum(support.values())
        looks_alike = any(_abbreviates(name, full) and not self._is_two_names(full) for full in support)
        if not looks_alike and linking < _UNLIKE_LINKS:
            return False
        reach = _ONE_WORD_REACH if looks_alike and " " not in name else _OTHER_REACH
        return self._evidence[name].alone <= reach * linking

    def _is_two_names(self, name: str) -> bool:
        """Whether it is two people's full names run together, as where a caption touches the text."""
        return any(all(" " in half and half in self._evidence for half in halves) for halves in _cuts(name))

    def _differ(self, one: str, other: str) -> bool:
        """Whether the articles mark two names as of different types or genders."""
        first = self._evidence[one]
        second = self._evidence[other]
        pairs = [(usual(first.types), usual(second.types)), (usual(first.genders), usual(second.genders))]
        return any(ours and theirs and ours != theirs for ours, theirs in pairs)


def usual(counts: Mapping[str, int]) -> str | None:
    """The most frequent value. A tie goes by the alphabet, so that the order of the articles does not decide."""
    return min(counts, key=lambda value: (-counts[value], value), default=None)


def _length(name: str) -> tuple[int, int, str]:
    return name.count(" "), len(name), name


def _cuts(name: str) -> list[tuple[str, str]]:
    words = name.split()
    return [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words))]


def _may_be_one(one: str, other: str) -> bool:
    shorter, longer = sorted([one, other], key=_length)
    return set(shorter.split()) <= set(longer.split()) and not _adds_generation(shorter, longer)


def _adds_generation(short: str, full: str) -> bool:
    """As "Rui Lemos Filho" does to "Rui Lemos", who may be the same man or his father."""
    rest, _, last = full.rpartition(" ")
    return last in _GENERATIONS and f" {rest}".endswith(f" {short}")


def _abbreviates(short: str, full: str) -> bool:
    """Whether the short name is some of the full one's words, or some of its initials, in order."""
    words = full.split()
    if _in_order(short.split(), words):
        return " " not in short or not _adds_generation(short, full)
    return len(short) > 1 and _in_order(short.replace(" ", ""), [word[0] for word in words])


def _in_order(parts: Iterable[str], whole: Iterable[str]) -> bool:
    remaining = iter(whole)
    return all(part in remaining for part in parts)
